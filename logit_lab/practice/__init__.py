"""Learning alone: a path, checks, a notebook to fill in, and a question bank. See docs/practice.md."""
