"""What users hold: strategies, solutions and games in progress."""
