"""The page on which a visitor brings their own table."""

from logit_lab.dashboard.your_data.page import show

__all__ = ["show"]
