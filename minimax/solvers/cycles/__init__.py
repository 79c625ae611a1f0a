"""Games in which play can come back to a state.

No state of a cycle can be solved before the others, so the whole graph of the game is listed first,
as an ``Arena``. One of three methods then fills in its values: ``two_players``, ``one_player`` or
``dice``. The entry point is ``solver``. docs/theory.md says why each method is right.
"""
