"""Holds a job within its budget."""

from dataclasses import dataclass

from workbench.system.text.phrases import count


@dataclass(slots=True)
class Ledger:
    """A job's money and calls: what is spent, what may be, and what is set aside."""

    budget: float | None = None
    max_calls: int | None = None
    spent: float = 0  # as the provider reports it
    unconfirmed: float = 0  # the worst case of calls that may have been billed with no word of their cost
    reserved: float = 0  # the worst case of calls on their way
    calls: int = 0  # every request that reached a server, or is on its way
    margin: float = 0  # what the calls on their way could cost beyond their worst case
    batched: float = 0  # the worst case of calls that wait in batches. A crash cannot lose sight of these
    batched_calls: int = 0

    @property
    def books(self) -> dict[str, float]:
        """What a run keeps of it."""
        return {"spent": self.spent, "unconfirmed": self.unconfirmed, "reserved": self.reserved, "calls": self.calls}

    @property
    def capped(self) -> bool:
        return self.budget is not None or self.max_calls is not None

    @property
    def why_it_stops(self) -> str:
        """For a job whose next call it does not cover."""
        if self._has_no_calls_left:
            return f"The limit of {count(self.max_calls or 0, 'call')} is reached. Raise the budget to go on."
        if self.budget is not None and self.spent > self.budget:
            return "A call cost more than its token limit allowed for, and passed the budget. Raise it to go on."
        return "The budget cannot cover another call, should its reply be as long as allowed. Raise it to go on."

    @property
    def _has_no_calls_left(self) -> bool:
        return self.max_calls is not None and self.calls + self.batched_calls >= self.max_calls

    def reserve(self, worst: float, margin: float) -> bool:
        """A call needs room for its worst case, beside the margins of all before it. So only the last can overrun."""
        if not self._covers(worst):
            return False
        self.reserved += worst
        self.margin += margin
        self.calls += 1
        return True

    def release(self, worst: float, margin: float) -> None:
        """For a call that is back. It is then booked, or else was never sent."""
        self.reserved = max(0, round(self.reserved - worst, 12))
        self.margin = max(0, round(self.margin - margin, 12))
        self.calls -= 1

    def reserve_in_batch(self, worst: float) -> bool:
        if not self._covers(worst):
            return False
        self.batched += worst
        self.batched_calls += 1
        return True

    def book(self, cost: float | None, at_worst: float) -> None:
        """For a request that reached the server. `cost` is None when unknown."""
        self.calls += 1
        if cost is None:
            self.unconfirmed += at_worst
        else:
            self.spent += cost

    def _covers(self, worst: float) -> bool:
        if self._has_no_calls_left:
            return False
        committed = self.spent + self.unconfirmed + self.reserved + self.margin + self.batched
        return self.budget is None or not worst or committed + worst <= self.budget
