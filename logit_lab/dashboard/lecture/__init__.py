"""The screen that walks through a lecture."""
