"""The views of an equilibrium: ``grids`` has its table and its matrix, and ``tree`` its tree."""
