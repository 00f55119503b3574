"""The views of /multiclass."""

NAMES = ("train", "softmax", "one_vs_rest", "digits")
