"""How many calls an address takes at once, learnt from its answers."""

import statistics
import time

_LOCAL_START, _REMOTE_START = 2, 8
_ROUNDS_BEFORE_NEXT_TRY = 16


class Concurrency:
    """Doubles each round until a 429, then halves and creeps up, as TCP does.

    A local server sends no 429: it queues. So there, a rise is undone when it only made replies slower.
    """

    def __init__(self, local: bool) -> None:
        self._local = local
        self._limit: float = _LOCAL_START if local else _REMOTE_START
        self._changed = 0.0
        self._throttled = False
        self._round: list[float] = []
        self._before: tuple[float, float] | None = None  # the limit and the reply time before the last rise
        self._rest = 0
        self._stride = 4  # for a local server, until a rise has failed

    def start_at(self, stated: int) -> None:
        """The user has said how many the address takes, so there is no need to feel the way up."""
        if not self._changed:
            self._set(stated)

    def limit(self, ceiling: int) -> int:
        return max(1, min(int(self._limit), ceiling))

    def succeeded(self, started: float, ceiling: int) -> None:
        if self._throttled or not self._local:
            self._limit = min(ceiling, self._limit + (1 / self._limit if self._throttled else 1))
        elif started >= self._changed:
            self._round.append(time.monotonic() - started)
            if len(self._round) >= self.limit(ceiling):
                self._end_round(statistics.median(self._round), ceiling)

    def throttled(self, started: float, ceiling: int) -> None:
        if started >= self._changed:  # one burst of refusals is one signal
            self._throttled = True
            self._set(self.limit(ceiling) / 2)

    def _end_round(self, seconds: float, ceiling: int) -> None:
        before, self._before, self._round = self._before, None, []
        if before and seconds > 1.6 * before[1] + 0.05:
            self._rest, self._stride = _ROUNDS_BEFORE_NEXT_TRY * (self._stride == 2), 2
            self._set(before[0])
        elif self._rest:
            self._rest -= 1
        elif self._limit < ceiling:
            self._before = (self._limit, seconds)
            self._set(min(ceiling, self._limit * self._stride))

    def _set(self, limit: float) -> None:
        self._limit, self._changed = max(1, limit), time.monotonic()
