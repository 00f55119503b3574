"""The views of /beyond."""

NAMES = ()
