"""Text for people.

The `Voice` words amounts and results, the `Narrator` states and moves, and the `Guide` what to do.
"""
