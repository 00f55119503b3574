"""The views of /beyond."""
