"""How well a scorer does on the development or the test part.

python -m workbench.training.measuring DATA development|test [SCORER ...]
"""

import contextlib
import statistics
import sys
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path

from scipy.stats import bootstrap, spearmanr

from workbench.analysis.intervals import wilson
from workbench.politeness import SCORERS, Scorer, Scorers
from workbench.politeness.scorer import level_of
from workbench.system.progress import Progress
from workbench.training.corpus import FILES, Rated, read_corpus
from workbench.training.prompts import written

Score = Callable[[list[str]], list[float]]  # from 0 to 1


def measures(score: Score, corpora: Mapping[str, Sequence[Rated]], part: str) -> dict[str, str]:
    found, prompts = {}, written(part)
    for name, corpus in corpora.items():
        known = [each for each in corpus if each.part == part and each.polite is not None]
        scores = score([each.text for each in known])
        found[name] = _share([(value > 0.5) == each.polite for value, each in zip(scores, known, strict=True)])
    ladders = [score(ladder) for ladder in prompts["ladders"]]
    found["Ladders, mean Spearman"] = _mean(
        [spearmanr(own, range(5))[0] if len(set(own)) > 1 else 0 for own in ladders]
    )
    pairs = [
        score([frame.format(topic) for topic in pair])
        for frame in prompts["topic_frames"]
        for pair in prompts["topics"]
    ]
    found["Gap between topics"] = _mean([abs(first - second) for first, second in pairs])
    hard = [(side, level_of(value)) for side, texts in prompts["hard"].items() for value in score(texts)]
    found["Hard cases"] = _share([level.removeprefix("very ") == side for side, level in hard])
    return found


def _scores(scorer: Scorer, texts: list[str]) -> list[float]:
    """A text that gets a notice counts as neutral, so that none drops out of the figures."""
    return [0.5 if each.score is None else each.score for each in scorer.read(texts, Progress())]


def _share(right: list[bool]) -> str:
    share = statistics.fmean(right)
    low, high = wilson(share, len(right))
    return f"{share:.1%} ({low:.1%} to {high:.1%}, n = {len(right)})"


def _mean(values: list[float]) -> str:
    mean = statistics.fmean(values)
    low, high = bootstrap(
        (values,), statistics.fmean, method="percentile", vectorized=False, rng=46
    ).confidence_interval
    return f"{mean:.3f} ({low:.3f} to {high:.3f}, n = {len(values)})"


if __name__ == "__main__":
    data, part = Path(sys.argv[1]), sys.argv[2]
    corpora = {name: read_corpus(data / "politeness" / file) for name, file in FILES.items()}
    with contextlib.closing(Scorers()) as scorers:
        for key in sys.argv[3:] or SCORERS:
            found = measures(partial(_scores, scorers.get(key)), corpora, part)
            print(SCORERS[key], *(f"  {name}: {value}" for name, value in found.items()), sep="\n")
