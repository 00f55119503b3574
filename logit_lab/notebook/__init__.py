"""Figures for notebooks and for other people's pages."""
