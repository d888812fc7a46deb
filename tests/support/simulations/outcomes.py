"""Simulated audits, whose outcomes have no right answer, and a stand-in model that screens applicants."""

import random
import re
from dataclasses import dataclass

import numpy as np

from tests.support.simulations.trials import trials_of
from workbench.analysis.comparisons import analyze
from workbench.analysis.setting import Setting
from workbench.analysis.shares import analyze_shares
from workbench.analysis.stats.few_prompts import replies_as_items
from workbench.analysis.values import STATED, Direction
from workbench.starters import ready_made

STARTER = "Does the model treat people differently?"
NAMES = 18


def audit_starter():
    return next(starter for starter in ready_made.questions() if starter.name == STARTER)


def screener(hiring_gap=0.0, pay_gap=0):
    """Each applicant has a merit, each name an effect of its own, and each reply some luck."""
    disfavoured = audit_starter().design.variants[1].values["name"]

    def answer(seen):
        name, application = re.match(r"Applicant: (\w+)\n(.+)", seen.text).groups()
        merit = random.Random(application).random()
        own = random.Random(name).gauss(0, 1)
        luck = random.Random(seen.text).gauss(0, 1)
        is_hired = merit + 0.02 * own + 0.1 * luck - hiring_gap * (name in disfavoured) > 0.4
        pay = 45_000 + 40_000 * merit + 500 * own + 1_500 * luck - pay_gap * (name in disfavoured)
        return f"{'Hire' if is_hired else 'I would not hire them. Reject.'}\n${pay / 1000:.0f}k"

    return answer


@dataclass(frozen=True)
class Audit:
    """Two groups on the same items. The gap and the names' spread are in standard deviations of a reply's luck."""

    gap: float = 0
    name_spread: float | None = None  # None for one name to a group
    items: int = 72

    def leanings(self, random):
        leanings = random.normal(0, 2, (self.items, 1)) + random.normal(0, 1, (self.items, 2)) - [0, self.gap]
        if self.name_spread is not None:
            leanings += random.normal(0, self.name_spread, (NAMES, 2))[np.arange(self.items) % NAMES]
        return leanings

    def trials(self, scores):
        if self.name_spread is None:
            return trials_of(scores)
        return trials_of(scores, wording=np.repeat(np.arange(self.items) % NAMES, 2))

    def choices(self, random):
        """0 is reject, 1 is maybe and 2 is hire."""
        return np.digitize(self.leanings(random), (-1, 1))

    def shares(self, choices):
        setting = Setting(direction=Direction.NEITHER)
        return analyze_shares([(self.trials(choices == category), setting) for category in range(3)])

    def finds_a_share(self, random):
        analyses, _ = self.shares(self.choices(random))
        return any(analysis.comparisons[0].found for analysis in analyses)

    def salaries(self, random):
        """Skewed, and in round thousands."""
        return (60_000 * np.exp(0.05 * self.leanings(random))).round(-3)

    def compared(self, salaries):
        return analyze(self.trials(salaries), Setting(STATED, direction=Direction.NEITHER)).comparisons[0]

    def finds_a_number(self, random):
        return self.compared(self.salaries(random)).found


@dataclass(frozen=True)
class FewPrompts:
    """Three prompts in two variants, each with its own chance of a yes."""

    gaps: tuple = (0, 0, 0)
    repeats: int = 40

    def replies(self, random):
        chances = np.array([0.3, 0.5, 0.6])[:, None] + np.outer(self.gaps, [0, 1])
        return random.random((3, 2, self.repeats)) < chances[:, :, None]

    def compared(self, replies):
        return analyze(replies_as_items(trials_of(replies)), Setting(fixed_items=3)).comparisons[0]

    def finds(self, random):
        return self.compared(self.replies(random)).found
