"""From a recorded formula to routines: its reductions, its loops, and the values that it keeps between routines."""
