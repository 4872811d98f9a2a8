"""What terrain there is: the kinds of feature, their shapes, and the topographies that offer them."""
