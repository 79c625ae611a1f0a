"""Following a plan with a real command, and the journal from which a run resumes."""
