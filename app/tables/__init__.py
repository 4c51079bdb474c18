"""A user's own table: reading it, comparing every classifier on it, and the lab that shows the result."""
