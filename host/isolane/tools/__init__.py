"""Fetching and running outside tools, the cache of what they make, and progress while they work."""
