"""The views of /loss_comparison."""
