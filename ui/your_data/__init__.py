"""The page on which a visitor brings their own table."""

from ui.your_data.page import show

__all__ = ["show"]
