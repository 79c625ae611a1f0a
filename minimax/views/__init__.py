"""What to show of a policy, and the words and colours of all pictures."""
