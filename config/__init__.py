import os

import core.moved  # noqa: F401

# Before numpy loads. Expert's sums are too small to share out, and spare threads double their cost.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

__version__ = "1.1.0"
