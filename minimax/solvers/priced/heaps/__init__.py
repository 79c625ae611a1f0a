"""``heaps``: the least worst-case cost in O(n² log n), on every input and any type of number."""
