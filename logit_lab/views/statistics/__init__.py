"""The views of /statistics."""

NAMES = ("odds", "uncertainty")
