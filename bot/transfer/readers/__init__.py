"""Random tables as people keep them. All of this runs in a worker."""
