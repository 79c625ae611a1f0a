"""A *form* is one way to give a game's moves, and owns all that differs by constructor.

- ``of_split``: ``Game(lo, hi, split, ...)``, whose states are intervals.
- ``of_moves``: ``Game.from_moves``, whose states are any hashables.
- ``model/secrets/form.py``: ``Game.from_tests``, whose states are sets of secrets.
"""
