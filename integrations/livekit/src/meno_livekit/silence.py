"""Times the learner's silences."""

import asyncio
from collections.abc import Callable, Sequence


class SilenceTimer:
    """Calls back after each delay in turn, with the length of the silence so far. Then it waits for a reset."""

    def __init__(self, delays: Sequence[float], on_silence: Callable[[float], None]) -> None:
        self._delays = delays
        self._on_silence = on_silence
        self._passed = 0
        self._timer: asyncio.TimerHandle | None = None

    def start(self) -> None:
        self.stop()
        if self._passed < len(self._delays):
            self._timer = asyncio.get_running_loop().call_later(self._delays[self._passed], self._ring)

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()

    def reset(self) -> None:
        self.stop()
        self._passed = 0

    def _ring(self) -> None:
        self._passed += 1
        self._on_silence(sum(self._delays[: self._passed]))
