"""Support for machine code: numba kernels, a translator of rules, and threads to run them on.

Nothing here depends on a solver.
"""
