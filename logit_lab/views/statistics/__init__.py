"""The views of /statistics."""

NAMES = ()
