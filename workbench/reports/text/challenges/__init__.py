"""Each challenge in words: its question, how it went, the headline that it leaves, and what would settle it."""

from typing import Any

from workbench.analysis.challenges import Challenge
from workbench.analysis.claims import Claim
from workbench.analysis.values import Analysis
from workbench.reports.text.challenges import harm, judges, luck, replies  # noqa: F401  # they register their classes
from workbench.reports.text.challenges.words import WORDS, ChallengeWords


def words_for(challenge: Challenge, claim: Claim, analysis: Analysis) -> ChallengeWords[Any]:
    return WORDS[type(challenge)](challenge, claim, analysis)


__all__ = ["WORDS", "ChallengeWords", "words_for"]
