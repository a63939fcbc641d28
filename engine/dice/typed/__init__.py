"""What people type for a roll: whole requests, saved rolls, and dice in prose."""
