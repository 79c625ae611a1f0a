"""Turns a game's own Python rules into machine code, by reading their source.

A function's syntax tree is evaluated on values that are either *known* (real Python objects,
available at compile time) or *dynamic* (available only at run time). Operations on dynamic values
are emitted as LLVM IR, with every call inlined. The user's code never sees a dynamic value.

Each operation must match Python exactly. Otherwise it *refuses*, by raising ``Refusal`` at compile
time, or it emits code that *bails out* at run time, as it does wherever Python would raise or 64
bits don't suffice. Both fall back to plain Python, so both are always safe.

Read the modules in this order:

- ``values``, ``writer`` and ``flow``: dynamic values, instructions, and control flow;
- ``numbers``, ``libm``, ``tables``, ``keys``, ``containers`` and ``sequences``: operations;
- ``source``, ``scopes``, ``expressions`` and ``statements``: finding and evaluating a syntax tree;
- ``library``, ``prelude``, ``rounding`` and ``engine``: the functions that may be called;
- ``sampling``, ``packing`` and ``layout``: how states and their values are stored;
- ``program``: the base of two programs, which are built on ``steps`` and ``model/recurrence.py``;
- ``solving`` and ``search``: the program that solves a game depth first, and ``memory`` its tables;
- ``listing``: the program that lists a game with cycles, and ``explorer`` its arrays;
- ``machine``: compiling and running either.
"""
