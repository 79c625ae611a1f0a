"""``heaps``: O(n² log n) on every input, in any kind of number."""
