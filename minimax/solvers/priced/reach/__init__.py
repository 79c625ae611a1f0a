"""``reach``: a lazy search that is exact on a million positions.

It asks questions of the form "does the interval ``lo..hi`` fit this budget?" The *reply* is a
triple ``(amount, witness_lo, witness_hi)``:

- ``amount <= budget`` means yes, and the interval costs at most ``amount``;
- ``amount > budget`` means no, and the *witness*, a part of it, costs at least ``amount``.

A part never costs more than the whole, so one witness rules out every probe that leaves it whole
on one side and is no cheaper. That is the only reason why the search is exact and yet looks at few
intervals; everything else orders the work. Read the parts in this order:

- ``scaling`` and ``probes``: prices as 64-bit integers, and the cheapest probe of a range;
- ``bounds`` and ``short``: replies that tables give at once;
- ``replies``: replies remembered, which also serve longer and shorter intervals;
- ``frame`` and ``search``: one open question, and the stack of them;
- ``searcher``: values and moves from yes and no, with ``tiny`` and ``sweep`` for easy cases;
- ``drafting``: a good strategy when time runs out;
- ``solver``: the method as the engine sees it.
"""
