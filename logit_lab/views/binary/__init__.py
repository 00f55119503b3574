"""The views of /binary."""
