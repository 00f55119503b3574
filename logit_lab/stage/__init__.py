"""The stage plays a film: Python computes every frame, and the browser draws them."""
