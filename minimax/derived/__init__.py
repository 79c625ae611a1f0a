"""Games that are derived from another: without some moves, or with all its parts in one state."""
