"""The product as plain files that need no Python: a static site, and homework for an LMS."""
