"""Which groups of inputs have more failures than luck would give them."""

from collections.abc import Sequence

import numpy as np

from workbench.studies.failures.groups import FEWEST, Group

_BY_LUCK = 0.05  # the chance that some topic seems to gather failures, though none does
_SHUFFLES = 2000


def failing_topics(topics: Sequence[Group], failures: Sequence[int], searches: int = 1) -> list[Group]:
    """`failures` has each input's. A topic must stand out more than the worst one does when they are shuffled.

    `searches` is the number of measures whose failures are looked into in this way, which share the allowance for luck.
    """
    topics = [topic for topic in topics if len(topic.places) < len(failures)]
    if not topics:
        return []
    contrasts = np.zeros((len(failures), len(topics)))
    for column, topic in enumerate(topics):
        contrasts[topic.places, column] = 1
    contrasts = (contrasts - contrasts.mean(axis=0)) / contrasts.std(axis=0)
    tallies = np.array(failures)
    shuffled = np.random.default_rng(0).permuted(np.tile(tallies, (_SHUFFLES, 1)), axis=1)
    worst_by_luck = (shuffled @ contrasts).max(axis=1).round(9)
    failing = []
    for topic, excess in zip(topics, (tallies @ contrasts).round(9), strict=True):
        if np.mean(worst_by_luck >= excess) < _BY_LUCK / searches and np.count_nonzero(tallies[topic.places]) >= FEWEST:
            failing.append(topic)
    return failing
