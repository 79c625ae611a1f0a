"""What a game is. Plain Python: no numpy and no I/O."""
