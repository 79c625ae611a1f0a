"""Fast methods for the ready-made splits with a Price."""
