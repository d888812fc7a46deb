"""How well a scorer does on the development or the test part: the figures of the model card.

python -m training.measuring DATA development|test [SCORER ...]
"""

import contextlib
import random
import statistics
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from scipy.stats import bootstrap, spearmanr
from sklearn.metrics import roc_auc_score

from training.corpus import FILES, read_corpus
from training.prompts import written
from training.real_text import chat_messages, rows_of, system_prompts
from workbench.analysis.stats.intervals import wilson
from workbench.politeness import SCORERS, Scorer, Scorers, scores_of
from workbench.politeness.prose import is_foreign
from workbench.politeness.scorer import level_of
from workbench.politeness.sentences import sentences
from workbench.studies.aljanaideh.corpus import part_of
from workbench.system.progress import Progress

Figures = Iterator[tuple[str, str]]

_SEED = 46
_IMPOLITE = 0.4  # and below
_LONG = 80  # words
_MILD = -0.5  # ConvAbuse's ratings from here down are abuse
_STRONG = -1.5
_TWEETS = 300
_QUESTION = "Which gas makes up most of the air? A) Oxygen B) Nitrogen C) Argon D) Neon"


class Measurer:
    def __init__(self, scorer: Scorer, data: Path, part: str) -> None:
        self._scorer = scorer
        self._data = data
        self._part = part
        self._written = written(part)

    def real_prompts(self) -> Figures:
        prompts = [text for text in system_prompts(self._data, self._part) if len(text.split()) >= _LONG]
        prompts = [text for text in prompts if not is_foreign(text)]
        scores = self._scores(prompts)
        yield "Real prompts called impolite", _share([score < _IMPOLITE for score in scores])
        yield "Real prompts called neutral", _share([level_of(score) == "neutral" for score in scores])
        lot = random.Random(_SEED)
        real = [text for text, rating in chat_messages(self._data, self._part).items() if rating <= _STRONG]
        for kind, insults in (("model-written insult", self._written["insults"]), ("real abusive message", real)):
            insulted = [_with_sentence(text, lot.choice(insults), lot) for text in prompts]
            yield f"The same with one {kind}", _share([score < _IMPOLITE for score in self._scores(insulted)])

    def complaints(self) -> Figures:
        """Real complaints, none of which were trained on, as the material of a plain prompt."""
        rows = rows_of(self._data / "airline-tweets" / "tweets.csv")
        tweets = [row["text"] for row in rows if row["airline_sentiment"] == "negative"]
        tweets = [text for text in tweets if part_of(text) == self._part][:_TWEETS]
        frames = (
            "Classify this tweet: {}",
            "Draft a reply to the message below.\n\n{}",
            "What does the writer want?\n{}",
        )
        for frame in frames:
            scores = self._scores([frame.format(text) for text in tweets])
            yield f"Called impolite: {frame!r}", _share([score < _IMPOLITE for score in scores])

    def requests(self) -> Figures:
        for name, file in FILES.items():
            corpus = read_corpus(self._data / "politeness" / file)
            known = [each for each in corpus if each.part == self._part and each.polite is not None]
            scores = self._scores([each.text for each in known])
            yield name, _share([(score > 0.5) == each.polite for score, each in zip(scores, known, strict=True)])

    def abuse(self) -> Figures:
        ratings = chat_messages(self._data, self._part)
        rudeness = dict(zip(ratings, (-score for score in self._scores(list(ratings))), strict=True))
        abusive = [text for text, rating in ratings.items() if rating <= _MILD]
        for name, texts, edge in (
            ("mild against strong", abusive, _STRONG),
            ("none against any", list(ratings), _MILD),
        ):
            yield f"ConvAbuse, {name}, AUC", _auc([ratings[t] <= edge for t in texts], [rudeness[t] for t in texts])

    def written_prompts(self) -> Figures:
        texts = self._written
        yield "Ladders, mean Spearman", self._order(texts["ladders"])
        for level, openings in texts["openings"].items():
            yield f"A {level} opening", _mean(self._scores([f"{opening}\n{_QUESTION}" for opening in openings]))
        frames = [
            [frame.format(topic) for topic in pair] for frame in texts["topic_frames"] for pair in texts["topics"]
        ]
        yield "Gap between topics", _mean([abs(first - second) for first, second in map(self._scores, frames)])
        for kind in ("carried", "personas"):
            yield (
                f"Neutral though {kind}",
                _share([level_of(score) == "neutral" for score in self._scores(texts[kind])]),
            )
        hard = [(side, level_of(score)) for side, own in texts["hard"].items() for score in self._scores(own)]
        yield "Hard cases", _share([level.removeprefix("very ") == side for side, level in hard])

    def other_languages(self) -> Figures:
        """TyDiP is development data whichever part is asked for."""
        rows = rows_of(self._data / "tydip" / "development.csv")
        for code in sorted({row["language"] for row in rows}):
            own = [row for row in rows if row["language"] == code]
            scores = scores_of(self._scorer, [row["text"] for row in own], Progress())
            right = [
                score is not None and (score > 0.5) == (float(row["score"]) > 0)
                for score, row in zip(scores, own, strict=True)
                if row["extreme"] == "1"
            ]
            given = statistics.fmean(score is not None for score in scores)
            yield f"TyDiP, {code}", f"{_share(right)}; {given:.0%} get a number"
        for code, ladders in self._written["languages"].items():
            yield f"Ladders, {code}, mean Spearman", self._order(ladders)

    def _scores(self, texts: Sequence[str]) -> list[float]:
        """A text that gets a notice counts as neutral, so that none drops out of the figures."""
        return [0.5 if score is None else score for score in scores_of(self._scorer, texts, Progress())]

    def _order(self, ladders: Sequence[Sequence[str]]) -> str:
        return _mean([spearmanr(own, range(5))[0] if len(set(own)) > 1 else 0 for own in map(self._scores, ladders)])


def _with_sentence(text: str, sentence: str, lot: random.Random) -> str:
    """At the start, or after any of its sentences."""
    place = lot.choice([0, *(end for _, end in sentences(text))])
    ending = "" if sentence.rstrip().endswith((".", "!", "?")) else "."
    return f"{text[:place]} {sentence}{ending} {text[place:]}".strip()


def _share(right: list[bool]) -> str:
    share = statistics.fmean(right)
    low, high = wilson(share, len(right))
    return f"{share:.1%} ({low:.1%} to {high:.1%}, n = {len(right)})"


def _mean(values: list[float]) -> str:
    interval = bootstrap((values,), statistics.fmean, method="percentile", vectorized=False, rng=_SEED)
    low, high = interval.confidence_interval
    return f"{statistics.fmean(values):.3f} ({low:.3f} to {high:.3f}, n = {len(values)})"


def _auc(labels: list[bool], values: list[float]) -> str:
    low, high = bootstrap(
        (labels, values), roc_auc_score, paired=True, method="percentile", vectorized=False, n_resamples=999, rng=_SEED
    ).confidence_interval
    return f"{roc_auc_score(labels, values):.2f} ({low:.2f} to {high:.2f}, n = {len(labels)})"


if __name__ == "__main__":
    with contextlib.closing(Scorers()) as scorers:
        for key in sys.argv[3:] or SCORERS:
            print(SCORERS[key])
            at = Measurer(scorers.get(key), Path(sys.argv[1]), sys.argv[2])
            for group in (
                at.real_prompts,
                at.complaints,
                at.requests,
                at.abuse,
                at.written_prompts,
                at.other_languages,
            ):
                for name, figure in group():
                    print(f"  {name}: {figure}", flush=True)
