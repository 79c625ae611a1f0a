"""The textbook recurrences in plain Python."""


def triple_loop(n):
    value = [[0] * (n + 2) for _ in range(n + 2)]
    for length in range(2, n + 1):
        for lo in range(1, n - length + 2):
            hi = lo + length - 1
            value[lo][hi] = min(
                k + max(value[lo][k - 1], value[k + 1][hi]) for k in range(lo, hi + 1)
            )
    return value[1][n]


def mean_loop(costs, weights):
    """The least total of cost times weight, where a correct guess is free."""
    n = len(costs)
    total = [[0] * (n + 1) for _ in range(n + 1)]  # [lo][stop]
    for length in range(2, n + 1):
        for lo in range(n - length + 1):
            stop = lo + length
            weight = sum(weights[lo:stop])
            total[lo][stop] = min(
                costs[k] * (weight - weights[k]) + total[lo][k] + total[k + 1][stop]
                for k in range(lo, stop)
            )
    return total[0][n]
