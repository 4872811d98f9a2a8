"""What a side can do in its bound. Each move that is offered here comes with the ruling of the referee."""
