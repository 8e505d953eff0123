"""From formulas to microcode: tracing, scheduling, assembly, strategies, and an instruction-level simulator."""
