"""The Streamlit app. No other package imports Streamlit."""

import os

# Visitors already run in parallel. BLAS threads on top of that only fight over a small host's cores.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
