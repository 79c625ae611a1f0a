"""Turns a game's own Python rules into machine code, by reading their source.

A function's syntax tree is evaluated on values that are either real objects, known now, or
*dynamic*, known only when the code runs. What is done to dynamic values is written out as LLVM,
with every call inlined. No code of the user's ever sees a dynamic value.

Each operation does exactly what Python does, or *refuses* now, or *leaves* when the code runs:
wherever Python would raise, or 64 bits don't suffice. Both hand the game to plain Python, so both
are always safe. Read the parts in this order:

- ``values``, ``writer`` and ``flow``: dynamic values, instructions, and paths that part and meet;
- ``numbers``, ``libm``, ``tables``, ``keys``, ``containers`` and ``sequences``: operations;
- ``source``, ``scopes``, ``expressions`` and ``statements``: finding and evaluating a syntax tree;
- ``library``, ``prelude``, ``rounding`` and ``engine``: the functions that may be called;
- ``sampling``, ``packing`` and ``layout``: how states and their values are stored;
- ``program``: a whole solver, around the rules of play in ``model/recurrence.py``;
- ``machine``: compiling and running that.
"""
