"""Lectures: their file, the built-in ones, and the player in web/. `docs/lectures.md` has the format."""
