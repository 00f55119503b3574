"""The views of /multiclass."""
