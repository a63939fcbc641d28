"""What everything else is built from: ids, refusals, limits, text and names."""
