"""Games in which play can come back to a state.

No state of a cycle can be solved before the others, so the whole graph of the game is listed first,
by ``explorer`` or by the compiled rules. An ``arena`` holds it as ``vectors``, and one of three
methods fills in its values: ``two_players``, ``one_player``, or ``chance``, which uses ``means``,
``sweeps`` and ``dice``. The entry point is ``solver``. docs/theory.md says why each is right.
"""
