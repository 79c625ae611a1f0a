"""Following a strategy with a real command, and the journal from which a run resumes."""
