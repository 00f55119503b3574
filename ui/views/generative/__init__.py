"""The views of /generative."""
