"""The code that scripts are made of. Students read it, docstrings and comments included.

A part may use NumPy, the standard library, other parts and plain constants, and may import scikit-learn
inside a function. Each name must be unique in this package, because a script has one namespace.
"""
