"""What a visitor can take away from a view."""
