"""A lecture is a file of moments."""
