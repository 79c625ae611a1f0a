"""``reach``: a lazy search that is exact on a million positions.

It asks questions of the form "does the interval ``lo..hi`` fit this budget?" The *reply* is a
triple ``(amount, witness_lo, witness_hi)``:

- ``amount <= budget`` means yes, and the interval costs at most ``amount``;
- ``amount > budget`` means no, and the *witness*, a part of the interval, costs at least
  ``amount``.

An interval *fits* a budget if its value is at most that budget. A probe's *sides* are the intervals
that it leaves below and above it.

A part never costs more than the whole. So when a probe fails, its witness also rules out every
probe that is no cheaper and leaves the whole witness on the same side. That is the only reason why
the search is exact and yet looks at few intervals; everything else orders the work.

Read the modules in this order:

- ``scaling`` and ``probes``: prices as 64-bit integers, and the cheapest probe of a range;
- ``bounds`` and ``short``: precomputed tables that answer some questions at once;
- ``replies``: a memo of earlier replies, which also serve longer and shorter intervals;
- ``frame`` and ``search``: the work on one open question, and the stack of such questions;
- ``searcher``: values and moves from those replies, with ``tiny`` and ``sweep`` for easy cases;
- ``drafting``: a good strategy when time runs out;
- ``solver``: the solver class, through which the rest of the library uses the method.
"""
