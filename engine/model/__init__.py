"""What a table is at one moment. Nothing here knows how it came to be so."""
