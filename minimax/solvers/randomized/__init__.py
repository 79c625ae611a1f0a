"""Randomised play: the secret is fixed first, and both sides may choose at random."""
