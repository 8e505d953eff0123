"""The arithmetic that the families' golden models share, in plain integers. It does not take constant time."""
