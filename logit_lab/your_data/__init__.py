"""A visitor's own table: reading it within the server's means, its statistics and its picture."""
