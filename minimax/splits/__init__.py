"""Ready-made split rules."""
