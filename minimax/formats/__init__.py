"""How to write a view in a file."""
