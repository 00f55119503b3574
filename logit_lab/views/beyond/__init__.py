"""The views of /beyond."""

NAMES = ("features", "overfitting", "network")
