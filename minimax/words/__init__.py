"""Text for people: the `Voice` words amounts and results, and the `Narrator` states and moves."""
