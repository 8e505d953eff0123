"""What the one-dimensional SQIsign formats share. firmware/lib/onedim calls the routines.

Most routines take their operands as pointers, in the order of their docstrings, and these may name the same registers.
"""

from __future__ import annotations

from isolane.compiler.program import Program
from isolane.microcode.onedim import curves, elements, ladders, layout, walks
from isolane.microcode.onedim.layout import Shared
from isolane.spec.onedim import OneDimensional


def define(program: Program, scheme: OneDimensional, side_by_side: int = 1) -> Shared:
    shared = layout.define(program, scheme, side_by_side)
    elements.define(program, shared)
    curves.define(program, shared)
    ladders.define(program, shared)
    walks.define(program, scheme, shared)
    return shared
