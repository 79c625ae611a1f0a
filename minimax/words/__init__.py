"""What people are told: a game in its own words, and the words for each objective."""
