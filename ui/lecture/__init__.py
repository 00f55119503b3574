"""The lecture: a file of moments, and the screen that walks through them."""
