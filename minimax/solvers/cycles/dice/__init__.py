"""Cycles in a game of chance, solved by policy iteration: in fractions, and where sweeps fail.

A *policy* is one move for each node. Its values solve a system of linear equations. Wherever
another move is better by those values, the policy changes to it, until no move is better.

- ``blocks`` takes some components out of the arena, and stores their values in it.
- ``block`` holds one block as arrays, and ``end_components`` finds where play can stay for ever.
- ``iteration`` improves a policy, in fractions or floats, and ``spreading`` speeds that up.
- ``exact`` and ``floats`` work out a policy's values, and ``error_bound`` checks those in floats.
"""
