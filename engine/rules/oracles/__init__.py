"""Help with inventing: random tables, and sparks."""
