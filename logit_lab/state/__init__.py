"""What a visitor has chosen. It changes in one way: a pure function of the old state and one action."""
