"""The game in which the secret is fixed first and both sides may roll dice."""
