"""``sets``: branch and bound over the sets of secrets that are still possible.

Read it in this order:

- ``layout``: the vectors that hold the game, what is known of each set, and the search's stack.
- ``bounds``: the least that a set can cost, by counting.
- ``scan``: which tests are worth trying on a set.
- ``kernel``: the search itself, which can be paused at any time.
- ``search``: runs the kernel, gives it memory and reports on it.
- ``solver``: the ``Solver`` subclass, with the strategy for when time runs out.

``problem`` and ``symmetry`` prepare a game for all this. docs/theory.md says why the bounds hold.
"""
