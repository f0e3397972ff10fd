"""The board played many times over at once. Every array has a column for each trial.

Times are seconds from now, and infinite for what never happens. NumPy is slow to import, so this
package is imported only when a forecast is first asked for.
"""

import os

# Nothing here multiplies matrices, and each player's app would start a thread for every core.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
