"""Keeps the tables of all visitors within the memory of the server."""
