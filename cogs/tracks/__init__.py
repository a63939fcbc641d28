"""Open questions, clocks, counters, edges and prices."""
