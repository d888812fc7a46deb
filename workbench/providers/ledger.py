"""Holds a job within its budget."""

from dataclasses import dataclass


@dataclass(slots=True)
class Ledger:
    budget: float | None = None
    max_calls: int | None = None
    spent: float = 0  # as the provider reports it
    unconfirmed: float = 0  # the worst case of calls that may have been billed with no word of their cost
    reserved: float = 0  # the worst case of calls on their way
    calls: int = 0  # answered, perhaps billed, or on their way
    batched: float = 0  # the worst case of calls that wait in batches. A crash cannot lose sight of these
    batched_calls: int = 0

    @property
    def capped(self) -> bool:
        return self.budget is not None or self.max_calls is not None

    def reserve(self, worst: float) -> bool:
        if not self._covers(worst):
            return False
        self.reserved += worst
        self.calls += 1
        return True

    def reserve_in_batch(self, worst: float) -> bool:
        if not self._covers(worst):
            return False
        self.batched += worst
        self.batched_calls += 1
        return True

    def settle_in_batch(self, worst: float, cost: float | None) -> None:
        """For a call that was billed, or may have been. `cost` is None when unknown."""
        self.calls += 1
        self.spent += cost or 0
        self.unconfirmed += worst if cost is None else 0

    def settle(self, worst: float, cost: float | None) -> None:
        """`cost` is None when unknown."""
        self.reserved = max(0, round(self.reserved - worst, 12))
        self.spent += cost or 0
        self.unconfirmed += worst if cost is None else 0

    def release(self, worst: float) -> None:
        """For a call that was surely not billed."""
        self.settle(worst, 0)
        self.calls -= 1

    def _covers(self, worst: float) -> bool:
        if self.max_calls is not None and self.calls + self.batched_calls >= self.max_calls:
            return False
        committed = self.spent + self.unconfirmed + self.reserved + self.batched
        return self.budget is None or not worst or committed + worst <= self.budget
