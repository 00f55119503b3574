"""The views of /statistics."""
