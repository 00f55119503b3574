"""The notebook in which a student writes logistic regression. It needs NumPy, and nothing of this package."""
