"""The page on which a visitor brings their own table."""
