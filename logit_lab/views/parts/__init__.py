"""Panels and tables that several views share."""
