"""What a journal remembers of people, places and things."""
