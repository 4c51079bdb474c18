"""The labs of the course, one file each."""
