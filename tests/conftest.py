import os

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # tests run side by side, and BLAS threads would fight over cores
