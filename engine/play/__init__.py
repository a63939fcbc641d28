"""What every rule works with: the transaction, consent, rights, and what a game tells the table."""
