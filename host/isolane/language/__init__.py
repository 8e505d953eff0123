"""Formulas as papers write them. A user's function is recorded on placeholders. See docs/formula-language.md."""
