"""What a story has to remember: open questions, clocks, counters, edges and prices."""
