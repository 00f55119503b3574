"""The model of a table, and the numbers that are reported about it."""
