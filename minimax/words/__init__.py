"""Text for people to read: descriptions of states and moves, and the words for each objective."""
