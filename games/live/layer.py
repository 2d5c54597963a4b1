"""The channel layer for a site that runs as one process."""

import time

from channels.layers import InMemoryChannelLayer


class LocalLayer(InMemoryChannelLayer):
    """The stock layer scans every socket on each message; once a second is enough."""

    _swept_at = 0.0

    def _clean_expired(self) -> None:
        if time.monotonic() - self._swept_at >= 1:
            self._swept_at = time.monotonic()
            super()._clean_expired()  # type: ignore[misc]
