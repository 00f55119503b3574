"""The views of /loss_comparison."""

NAMES = ("race", "slope", "surface", "outlier")
