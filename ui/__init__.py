"""Everything between the mathematics and the browser. `docs/architecture.md` is the map."""

import os

# Visitors already run in parallel. BLAS threads on top of that only fight over a small host's cores.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
