"""The views of /generative."""

NAMES = ("compare", "naive_bayes", "sample_size", "noise", "priors")
