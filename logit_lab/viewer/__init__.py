"""A stage with controls of its own, for the hosts that have no widgets: lectures, files and phones."""
