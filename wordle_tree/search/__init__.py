"""The exact search: numba kernels, and the Python that drives them."""
