"""The flags of the two checks that 3.0 lacks. They follow those of its rules, which the shared microcode raises."""

from isolane.spec.twodim import Rule

SHORT_KERNEL = max(Rule) + 1
TWIST = SHORT_KERNEL + 1
