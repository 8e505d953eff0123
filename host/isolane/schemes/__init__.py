"""A folder for each family of schemes. base.py says what a family gives, and registry.py lists them."""
