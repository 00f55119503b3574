"""The views of /binary."""

NAMES = ("train", "function", "likelihood", "gradient", "optimisers", "evaluate")
