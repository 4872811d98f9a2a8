"""The automatic player. It only proposes moves, and the referee makes them."""
