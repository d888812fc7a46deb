"""Spending passes a budget by at most one call, whatever a provider does."""

import asyncio
import itertools
import random
from dataclasses import dataclass

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.experiments import design_for, model_at
from tests.support.stand_ins.server import DROP, completion, error, pupil, slowly
from workbench.providers import Price
from workbench.providers.scheduling.exposure import TOKENS_BEYOND_THE_LIMIT

PRICE = Price(input=1, output=10)
LIMIT = 200


@dataclass
class Conduct:
    """How a provider bills and fails. Its first `calm` calls keep to the limit, so that the pace has widened."""

    calm: int
    on_top: int
    share_on_top: float
    share_untold: float
    share_refused: float
    seed: int


class Billing:
    def __init__(self, conduct):
        self._conduct = conduct
        self._lot = random.Random(conduct.seed)
        self.bills = []

    async def __call__(self, seen):
        conduct, lot = self._conduct, self._lot
        answer = self._answer(seen) if lot.random() >= conduct.share_refused else error(lot.choice([429, 500, 503]))
        await asyncio.sleep(lot.choice([0, 0.002, 0.02]))
        return answer

    def _answer(self, seen):
        conduct, lot = self._conduct, self._lot
        written = lot.randint(1, LIMIT)
        is_untold = lot.random() < conduct.share_untold
        if not is_untold and len(self.bills) >= conduct.calm and lot.random() < conduct.share_on_top:
            written += lot.randint(conduct.on_top // 2, conduct.on_top)
        self.bills.append(PRICE.of(20, written))
        if is_untold:
            return lot.choice([DROP, completion("A", usage=None), completion("A", usage=(0, 0)), {"choices": None}])
        return completion("A", usage=(20, written))


CONDUCTS = st.builds(
    Conduct,
    calm=st.sampled_from([0, 3, 40]),
    on_top=st.sampled_from([0, 2000, TOKENS_BEYOND_THE_LIMIT]),
    share_on_top=st.sampled_from([0.1, 1]),
    share_untold=st.sampled_from([0, 0.1, 1]),
    share_refused=st.sampled_from([0, 0.2]),
    seed=st.integers(0, 1000),
)
_NAMES = itertools.count()


@settings(max_examples=25)
@given(conduct=CONDUCTS, budget=st.sampled_from([0.01, 0.1, 1, 3]), models=st.integers(1, 2))
def test_spending_passes_the_budget_by_at_most_one_call(workspace, server, run, conduct, budget, models):
    server.answer = billing = Billing(conduct)
    names = [f"model-{next(_NAMES)}" for _ in range(models)]
    called = [model_at(server, name, price=PRICE, max_tokens=LIMIT, concurrency=32) for name in names]
    id, _ = run(design_for(workspace, called, items=40, budget=budget))
    assert billing.bills
    assert sum(billing.bills) - max(billing.bills) <= budget
    stored = workspace.runs.get(id)
    assert sum(billing.bills) <= stored.spent + stored.unconfirmed + 1e-9


def test_reasoning_on_top_of_the_limit_is_found_out_with_one_call(workspace, server, run):
    server.answer = slowly(0.02, lambda seen: completion("A", usage=(20, 9000)))
    model = model_at(server, price=PRICE, max_tokens=16, concurrency=64)
    _, ending = run(design_for(workspace, [model], items=50, budget=0.1))
    assert (ending.reason, len(server.seen)) == ("budget", 1)


def test_a_paid_model_starts_with_one_call_and_widens(workspace, server, run):
    at_once = []

    async def answer(seen):
        at_once.append(server.flying)
        await asyncio.sleep(0.1)
        return pupil(seen)

    server.answer = answer
    run(design_for(workspace, [model_at(server, price=PRICE, concurrency=16)], items=40, budget=20))
    assert at_once[:2] == [1, 1] and max(at_once[:5]) <= 4 and server.most_flying > 8


def test_a_tight_budget_is_shared_between_the_models(workspace, server, run):
    server.answer = lambda seen: completion("A", usage=(20, LIMIT))
    models = [model_at(server, name, price=PRICE, max_tokens=LIMIT) for name in ("one", "two")]
    run(design_for(workspace, models, items=40, budget=0.08))
    assert sum(seen.body["model"] == "one" for seen in server.seen) == pytest.approx(len(server.seen) / 2, abs=8)


def test_every_request_counts_as_a_call(workspace, server, run):
    server.answer = lambda seen: error(500) if len(server.seen) % 10 == 0 else pupil(seen)
    id, ending = run(design_for(workspace, [model_at(server)], items=50, max_calls=50))
    assert (ending.reason, len(server.seen), workspace.runs.get(id).calls) == ("budget", 50, 50)
