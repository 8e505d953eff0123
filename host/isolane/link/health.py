"""What has gone wrong on a link and been made good. A failing cable shows here long before it causes an error."""

from __future__ import annotations

import logging
from dataclasses import dataclass

_LOG = logging.getLogger("isolane.link")


@dataclass
class Health:
    retries: int = 0  # rounds of sending again
    restarts: int = 0  # requests that the device forgot, or whose result was lost
    damaged_frames: int = 0  # either way

    def note_retry(self, name: str, is_restart: bool) -> None:
        """Only the first, second, fourth, eighth and so on is a warning, so that noise cannot flood a log."""
        self.retries += 1
        self.restarts += is_restart
        level = logging.WARNING if self.retries.bit_count() == 1 else logging.DEBUG
        text = "%s: sending again after a loss (retry %d; %d damaged frames so far)"
        _LOG.log(level, text, name, self.retries, self.damaged_frames)
