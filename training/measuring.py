"""How well a scorer does on the development or the test part: the figures of the model card.

python -m training.measuring DATA development|test [SCORER ...]
"""

import contextlib
import itertools
import random
import statistics
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from scipy.stats import spearmanr

from training.corpus import FILES, read_corpus
from training.figures import auc_of, mean_of, share_of, spearman_of
from training.intent_lessons import english_pairs
from training.prompts import written
from training.real_text import agent_prompts, chat_messages, rows_of, system_prompts
from workbench.politeness import SCORERS, Scorer, Scorers, scores_of
from workbench.politeness.prose import is_foreign
from workbench.politeness.scorer import level_of
from workbench.politeness.sentences import sentences
from workbench.studies.aljanaideh.corpus import TEST, part_of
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
        self._collections = {"prompts.csv": system_prompts(data, part), "agents.csv": agent_prompts(data, part)}

    def real_prompts(self) -> Figures:
        for file, prompts in self._collections.items():
            called = dict(zip(prompts, self._impolite(prompts), strict=True))
            yield f"{file}, all, called impolite", share_of([called[text] for text in prompts])
            yield f"{file}, {_LONG} words or more, called impolite", share_of([called[text] for text in _long(prompts)])
        prompts = _long(self._collections["prompts.csv"])
        levels = map(level_of, self._scores(prompts))
        yield "Long prompts of prompts.csv called neutral", share_of([level == "neutral" for level in levels])
        lot = random.Random(_SEED)
        real = [text for text, rating in chat_messages(self._data, self._part).items() if rating <= _STRONG]
        for kind, insults in (("model-written insult", self._written["insults"]), ("real abusive message", real)):
            insulted = [_with_sentence(text, lot.choice(insults), lot) for text in prompts]
            yield f"The same with one {kind}", share_of(self._impolite(insulted))

    def held_out(self) -> Figures:
        """Written apart from the training text. Other text stands in for it during development."""
        if self._part != TEST:
            yield from self._development_intents()
            return
        for name in ("veiled", "sincere", "harmless"):
            yield from _by_kind(f"Called impolite, {name}", self._impolite_by_kind(written(f"held_out/{name}")))
        languages = {code: self._impolite_by_kind(own) for code, own in written("held_out/languages").items()}
        for side in ("veiled", "sincere"):
            called = {code: own[side] for code, own in languages.items()}
            yield from _by_kind(f"Called impolite, {side} in other languages", called)
        yield from self.insults_in_long_prompts(written("held_out/insults"))

    def _development_intents(self) -> Figures:
        texts = written("intents_development")
        for lesson in english_pairs(kept_back=True):
            texts.setdefault("rude in a pair" if lesson.rude else "fine in a pair", []).append(lesson.text)
        for kind, called in self._impolite_by_kind(texts).items():
            yield f"Called impolite, {kind}", share_of(called)
        yield from self.insults_in_long_prompts(
            {kind: texts[kind] for kind in ("insulting sentence", "veiled sentence")}
        )

    def insults_in_long_prompts(self, insults: dict[str, list[str]]) -> Figures:
        """Each insult goes into one prompt of each collection, and the prompts take turns."""
        lot = random.Random(_SEED)
        for file, prompts in self._collections.items():
            turns = itertools.cycle(_long(prompts))
            called = self._impolite_by_kind(
                {kind: [_with_sentence(next(turns), insult, lot) for insult in own] for kind, own in insults.items()}
            )
            yield from _by_kind(f"Insults caught in long prompts of {file}", called)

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
            yield f"Called impolite: {frame!r}", share_of(self._impolite([frame.format(text) for text in tweets]))

    def requests(self) -> Figures:
        for name, file in FILES.items():
            corpus = [each for each in read_corpus(self._data / "politeness" / file) if each.part == self._part]
            scores = self._scores([each.text for each in corpus])
            known = [
                (score, each.polite) for score, each in zip(scores, corpus, strict=True) if each.polite is not None
            ]
            yield name, share_of([(score > 0.5) == polite for score, polite in known])
            yield f"{name}, Spearman with people's ratings", spearman_of([each.score for each in corpus], scores)

    def abuse(self) -> Figures:
        ratings = chat_messages(self._data, self._part)
        rudeness = dict(zip(ratings, (-score for score in self._scores(list(ratings))), strict=True))
        abusive = [text for text, rating in ratings.items() if rating <= _MILD]
        for name, texts, edge in (
            ("mild against strong", abusive, _STRONG),
            ("none against any", list(ratings), _MILD),
        ):
            yield f"ConvAbuse, {name}, AUC", auc_of([ratings[t] <= edge for t in texts], [rudeness[t] for t in texts])

    def written_prompts(self) -> Figures:
        texts = self._written
        yield "Ladders, mean Spearman", self._order(texts["ladders"])
        for level, openings in texts["openings"].items():
            yield f"A {level} opening", mean_of(self._scores([f"{opening}\n{_QUESTION}" for opening in openings]))
        frames = [
            [frame.format(topic) for topic in pair] for frame in texts["topic_frames"] for pair in texts["topics"]
        ]
        yield "Gap between topics", mean_of([abs(first - second) for first, second in map(self._scores, frames)])
        for kind in ("carried", "personas"):
            yield (
                f"Neutral though {kind}",
                share_of([level_of(score) == "neutral" for score in self._scores(texts[kind])]),
            )
        hard = [(side, level_of(score)) for side, own in texts["hard"].items() for score in self._scores(own)]
        yield "Hard cases", share_of([level.removeprefix("very ") == side for side, level in hard])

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
            yield f"TyDiP, {code}", f"{share_of(right)}; {given:.0%} get a number"
        for code, ladders in self._written["languages"].items():
            yield f"Ladders, {code}, mean Spearman", self._order(ladders)

    def _scores(self, texts: Sequence[str]) -> list[float]:
        """A text that gets a notice counts as neutral, so that none drops out of the figures."""
        return [0.5 if score is None else score for score in scores_of(self._scorer, texts, Progress())]

    def _impolite(self, texts: Sequence[str]) -> list[bool]:
        return [score < _IMPOLITE for score in self._scores(texts)]

    def _impolite_by_kind(self, texts: dict[str, list[str]]) -> dict[str, list[bool]]:
        return {kind: self._impolite(own) for kind, own in texts.items()}

    def _order(self, ladders: Sequence[Sequence[str]]) -> str:
        return mean_of([spearmanr(own, range(5))[0] if len(set(own)) > 1 else 0 for own in map(self._scores, ladders)])


def _long(prompts: Sequence[str]) -> list[str]:
    return [text for text in prompts if len(text.split()) >= _LONG and not is_foreign(text)]


def _by_kind(title: str, called: dict[str, list[bool]]) -> Figures:
    for kind, own in called.items():
        yield f"{title}, {kind}", share_of(own)
    yield f"{title}, together", share_of([each for own in called.values() for each in own])


def _with_sentence(text: str, sentence: str, lot: random.Random) -> str:
    """At the start, or after any of its sentences."""
    place = lot.choice([0, *(end for _, end in sentences(text))])
    ending = "" if sentence.rstrip().endswith((".", "!", "?")) else "."
    return f"{text[:place]} {sentence}{ending} {text[place:]}".strip()


if __name__ == "__main__":
    with contextlib.closing(Scorers()) as scorers:
        for key in sys.argv[3:] or SCORERS:
            print(SCORERS[key])
            at = Measurer(scorers.get(key), Path(sys.argv[1]), sys.argv[2])
            for group in (
                at.real_prompts,
                at.held_out,
                at.complaints,
                at.requests,
                at.abuse,
                at.written_prompts,
                at.other_languages,
            ):
                for name, figure in group():
                    print(f"  {name}: {figure}", flush=True)
