"""How each part is marked by its effects on the checks, and whether the shorter prompt may lack it."""

import enum
from collections.abc import Sequence
from dataclasses import dataclass

from workbench.analysis.setting import Setting
from workbench.analysis.stats.omissions import Worth
from workbench.analysis.stats.significance import holm
from workbench.analysis.values import ALPHA, Failures

_A_SIGN = 0.1  # the most that luck may explain of something that is called a sign


class PartMark(enum.StrEnum):
    """What a part does to one check. The values are public."""

    HELPS = "helps"
    HURTS = "hurts"
    NOT_SHOWN = "not_shown"  # which never means that it is useless


@dataclass(frozen=True, slots=True)
class PartEffect:
    """One part on one check."""

    setting: Setting
    worth: Worth | None  # None if too few replies have a score
    p_adjusted: float | None

    @property
    def gain(self) -> float:
        return self.setting.gain(self.worth.difference) if self.worth else 0

    @property
    def mark(self) -> PartMark:
        if self.p_adjusted is None or self.p_adjusted >= ALPHA:
            return PartMark.NOT_SHOWN
        return PartMark.HELPS if self.gain > 0 else PartMark.HURTS


@dataclass(frozen=True, slots=True)
class Breaks:
    """How often replies failed the check of a part's own rule."""

    measure: str
    without: Failures  # when the part was left out
    whole: Failures  # with the whole prompt

    @property
    def is_a_sign_of_help(self) -> bool:
        """Whether all the failures came without the part, and are too many for a judge's odd slip."""
        if self.whole.failed or not self.without.failed:
            return False
        share_without = self.without.replies / (self.without.replies + self.whole.replies)
        return share_without**self.without.failed < _A_SIGN


@dataclass(frozen=True, slots=True)
class MarkedPart:
    """All that the replies showed about one part."""

    number: int  # its place among the prompt's parts
    effects: Sequence[PartEffect]  # the main measure's first
    is_rule: bool = False
    breaks: Sequence[Breaks] = ()  # none where no check is known to watch it

    def marked(self, mark: PartMark) -> list[PartEffect]:
        """The clearest first."""
        return sorted((effect for effect in self.effects if effect.mark is mark), key=_p)

    @property
    def mark(self) -> PartMark:
        """One that helps on any check counts as helping."""
        return next((mark for mark in (PartMark.HELPS, PartMark.HURTS) if self.marked(mark)), PartMark.NOT_SHOWN)

    @property
    def most_telling(self) -> PartEffect:
        """The check behind its mark, else that of its own rule, else the main one."""
        if self.mark is not PartMark.NOT_SHOWN:
            return self.marked(self.mark)[0]
        own = [breaks.measure for breaks in self.breaks]
        return next((effect for effect in self.effects if effect.setting.measure in own), self.effects[0])

    @property
    def may_help(self) -> bool:
        """On weaker evidence than a mark takes, since a part that is kept in vain costs little."""
        leans = any(effect.gain > 0 and _p(effect) * len(self.effects) < ALPHA for effect in self.effects)
        return leans or any(breaks.is_a_sign_of_help for breaks in self.breaks)

    @property
    def can_go(self) -> bool:
        was_measured = self.effects[0].worth is not None
        return was_measured and self.mark is not PartMark.HELPS and not self.may_help

    @property
    def was_never_tempted(self) -> bool:
        """Whether it is a rule that showed nothing, and that no reply is known to have broken without it."""
        is_unbroken = not any(breaks.without.failed for breaks in self.breaks)
        return self.is_rule and self.mark is PartMark.NOT_SHOWN and is_unbroken


def effects_by_part(checks: Sequence[tuple[Setting, list[Worth] | None]], parts: int) -> list[list[PartEffect]]:
    """With Holm's correction over all parts and all checks."""
    adjusted = iter(holm([worth.p for _, worths in checks for worth in worths or ()]))
    effects: list[list[PartEffect]] = [[] for _ in range(parts)]
    for setting, worths in checks:
        for place, own in enumerate(effects):
            if worths:
                own.append(PartEffect(setting, worths[place], next(adjusted)))
            else:
                own.append(PartEffect(setting, None, None))
    return effects


def _p(effect: PartEffect) -> float:
    return effect.worth.p if effect.worth else 1
