"""Each challenge in words: its question, how it went, the headline that it leaves, and what would settle it."""

from typing import Any

from workbench.analysis.analysis import Analysis
from workbench.analysis.claims import ChallengeResult, Claim
from workbench.reports.text.challenges.words import ChallengeWords
from workbench.system.discovery import subclasses_in

WORDS = {words.kind: words for words in subclasses_in(__name__, ChallengeWords)}


def words_for(challenge: ChallengeResult, claim: Claim, analysis: Analysis) -> ChallengeWords[Any]:
    return WORDS[type(challenge)](challenge, claim, analysis)
