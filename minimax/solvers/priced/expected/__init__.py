"""``knuth`` and ``cubic``: the least mean cost under a prior."""
