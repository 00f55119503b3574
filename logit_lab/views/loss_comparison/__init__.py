"""The views of /loss_comparison."""

NAMES = ("race", "slope", "cross_entropy", "surface", "outlier")
