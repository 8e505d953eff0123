"""The descriptions from which RTL, firmware, drivers and the manual follow. Data, and the standard library only."""
