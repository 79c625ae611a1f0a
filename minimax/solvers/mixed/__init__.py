"""Equilibria of games of two players, in which best play takes dice.

Every such game comes down to one or many in *sequence form*, which ``sequence_form`` defines. A
matrix is the case in which each player has one decision.

- ``hidden`` lists a game with ``sees`` as one sequence form;
- ``at_once`` solves any other game state by state, with a matrix wherever both choose at once;
- ``matrices`` solves a matrix that has a saddle point or is small, and passes on the others;
- ``program`` solves a sequence form as a linear program: in floats by ``highs``, and then from the
  same basis in fractions by ``simplex``.

Whichever way strategies are found, each player's best response to the other's confirms them.
"""
