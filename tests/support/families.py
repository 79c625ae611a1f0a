"""Families of costs, shared by the tests and the benchmark."""

import numpy as np

FAST = {
    "linear": lambda k, n, rng: k + 1,
    "reversed": lambda k, n, rng: n - k,
    "constant": lambda k, n, rng: np.full(n, 7),
    "digits": lambda k, n, rng: rng.integers(1, 10, n),
    "uniform to 1,000": lambda k, n, rng: rng.integers(1, 1001, n),
    "uniform to 1,000,000": lambda k, n, rng: rng.integers(1, 10**6 + 1, n),
    "uniform floats": lambda k, n, rng: rng.random(n),
    "lognormal floats": lambda k, n, rng: rng.lognormal(0, 1, n),
    "tent": lambda k, n, rng: 1 + np.minimum(k, n - 1 - k),
    "valley": lambda k, n, rng: 1 + abs(k - n // 2),
    "sine": lambda k, n, rng: np.rint(1e6 * (1.1 + np.sin(6 * np.pi * k / n))),
    "squares": lambda k, n, rng: (k + 1) ** 2,
    "plateaus": lambda k, n, rng: rng.integers(1, 1001, 20)[k * 20 // n],
    "spikes": lambda k, n, rng: np.where(rng.random(n) < 0.01, 10**6, rng.integers(1, 101, n)),
    "zeros": lambda k, n, rng: np.where(rng.random(n) < 0.1, 0, rng.integers(1, 1001, n)),
}


def _walk(k, n, rng):
    path = rng.integers(-10, 11, n).cumsum()
    return path - path.min() + 100


def _trend(k, n, rng):
    return 600 * (1 + k / n) * (1 + 0.05 * rng.standard_normal(n))


NOISY = {
    "random walk": _walk,
    "trend and noise": lambda k, n, rng: np.rint(_trend(k, n, rng)),
    "trend and noise, floats": _trend,
    "flat and noise, floats": lambda k, n, rng: 1 + 0.05 * rng.random(n),
}
FAMILIES = FAST | NOISY


def family(name, n, seed=1):
    return FAMILIES[name](np.arange(n), n, np.random.default_rng(seed))
