"""``minimax play``: a game at the prompt, from either side."""
