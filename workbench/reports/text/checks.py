"""How the challenges went, for the line under a headline and for the list behind it."""

from collections.abc import Sequence
from dataclasses import dataclass

from workbench.analysis.analysis import Analysis
from workbench.analysis.challenges import CHALLENGES
from workbench.analysis.claims import ChallengeResult, Claim, Equivalence, FactorEffect, Moderation, PairClaim
from workbench.reports.text.challenges import WORDS, words_for
from workbench.system.text.phrases import count, listing

_MOST_NAMED = 2


@dataclass(frozen=True, slots=True)
class CheckLine:
    """One challenge to one claim."""

    claim: Claim
    challenge: ChallengeResult
    question: str
    sentence: str

    @property
    def variant(self) -> str | None:
        if isinstance(self.claim, Equivalence):
            return self.claim.variants[1]
        return self.claim.variant if isinstance(self.claim, PairClaim) else None


@dataclass(frozen=True, slots=True)
class CheckSummary:
    """One kind of challenge, over all the claims that it applied to."""

    kind: type[ChallengeResult]
    question: str
    sentences: list[str]
    failed: CheckLine | None  # the first that did

    @property
    def held(self) -> bool:
        return self.failed is None

    @property
    def outcome(self) -> str:
        if self.failed is None:
            return "Passed"
        return "Failed" if self.failed.challenge.is_a_problem else "Narrowed"


def check_lines(claims: Sequence[Claim], analysis: Analysis) -> list[CheckLine]:
    lines = []
    for claim in claims:
        for challenge in claim.challenges:
            words = words_for(challenge, claim, analysis)
            lines.append(CheckLine(claim, challenge, words.asked, words.result))
    return lines


def check_summaries(claims: Sequence[Claim], analysis: Analysis) -> list[CheckSummary]:
    """Those that failed come first."""
    lines = check_lines(claims, analysis)
    summaries = []
    for kind in CHALLENGES:
        own = [line for line in lines if isinstance(line.challenge, kind)]
        failed = [line for line in own if not line.challenge.held]
        if own:
            sentences = _with_whose(failed or own, len(own), analysis)
            summaries.append(CheckSummary(kind, own[0].question, sentences, failed[0] if failed else None))
    return sorted(summaries, key=lambda summary: summary.held)


def not_applied(summaries: Sequence[CheckSummary]) -> list[str]:
    """The questions of the challenges that were not applied to this kind of study or finding."""
    applied = {summary.kind for summary in summaries}
    return [WORDS[kind].question for kind in CHALLENGES if kind not in applied]


def checks_in_a_line(claims: Sequence[Claim], analysis: Analysis, *, is_provisional: bool = False) -> str:
    """It names the problems that were found, or else the limits to how far the finding reaches."""
    checks = len(check_summaries(claims, analysis))
    if not checks:
        return ""
    failed = [line for line in check_lines(claims, analysis) if not line.challenge.held]
    if not failed and is_provisional:
        return "Not fully checked yet"
    if not failed:
        return "Passed its 1 check" if checks == 1 else f"Passed all {checks} checks"
    grave = [line for line in failed if line.challenge.is_a_problem]
    found = list(dict.fromkeys(words_for(line.challenge, line.claim, analysis).found for line in grave or failed))
    more = len(found) - _MOST_NAMED
    named = [*found[:_MOST_NAMED], f"{more} more"] if more > 0 else found
    return f"{count(checks, 'check')} found {count(len(found), 'problem' if grave else 'limit')}: {listing(named)}"


def _with_whose(lines: Sequence[CheckLine], claims: int, analysis: Analysis) -> list[str]:
    """A sentence that is true of all `claims` is said once, and any other says which it is about."""
    if len({line.sentence for line in lines}) == 1 and len(lines) == claims:
        return [lines[0].sentence]
    said = []
    for line in lines:
        claim = line.claim
        whose = [claim.model] if len(analysis.models) > 1 else []
        if isinstance(claim, FactorEffect | Moderation | Equivalence):
            whose.append(claim.effect.name)
        elif line.variant and len(analysis.variants) > 2 and not any(name in line.sentence for name in claim.variants):
            whose.append(line.variant)
        said.append(f"{', '.join(whose)}: {line.sentence}" if whose else line.sentence)
    return list(dict.fromkeys(said))
