"""The scorers that there are, and the one that the user has chosen."""

from collections.abc import Sequence

from workbench.politeness.encoder_scorer import EncoderScorer
from workbench.politeness.scorer import Scorer
from workbench.politeness.strategy_scorer import StrategyScorer

SCORERS = {"tonebench": "Tonebench's scorer", "lans": "Lans's classifier"}
FIRST_SCORER = "tonebench-1"
_SECOND_SCORER = "tonebench-2"
EARLIER_SCORERS = (FIRST_SCORER, _SECOND_SCORER)  # they are gone, but stored scores have their names
# The name that stands beside its scores is a key too. Scripts may still give the last one, and get today's scorer.
SCORER_KEYS = (*SCORERS, EncoderScorer.name, _SECOND_SCORER)


def stands(stored: str | None, scorer: Scorer) -> bool:
    """Whether a score that is stored under this name is kept while that scorer is the chosen one."""
    return stored == scorer.name or (stored in EARLIER_SCORERS and scorer.name == EncoderScorer.name)


class Scorers:
    """None loads anything until it is first asked."""

    def __init__(self) -> None:
        self._all: dict[str, Scorer] = {"tonebench": EncoderScorer(), "lans": StrategyScorer()}
        self.titles = dict(SCORERS)

    def set_own(self, scorers: Sequence[tuple[str, Scorer]]) -> None:
        """The open workspace's, each with the title to offer it by."""
        self._all = {key: self._all[key] for key in SCORERS} | {scorer.name: scorer for _, scorer in scorers}
        self.titles = SCORERS | {scorer.name: title for title, scorer in scorers}

    def get(self, key: str) -> Scorer:
        return self._all.get(key, self._all["tonebench"])

    def close(self) -> None:
        for scorer in self._all.values():
            scorer.close()
