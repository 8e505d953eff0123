"""Formulas that several families share, written once and compiled for any build."""
