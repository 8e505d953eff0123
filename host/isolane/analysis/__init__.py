"""Benchmarks, profiles and predictions: what lies behind `isolane bench`, `profile`, `explore` and `costs`."""
