"""Machine code: loading numba kernels, and threads to run them on. It knows no solver."""
