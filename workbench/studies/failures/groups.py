"""Groups texts that are alike in meaning and in words. tests/benchmarks/failure_kinds.py measures it."""

import functools
from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from itertools import zip_longest

import numpy as np
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import squareform
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.preprocessing import normalize

from workbench.grading.readers.refusal import states_of
from workbench.politeness.language import is_mostly_english
from workbench.studies.failures.words import Words, words_of, words_of_reasons
from workbench.system.progress import Progress

FEWEST = 4  # cases in a group
_LEAST_SHARE = 0.03  # of the texts
# What one more group must add, as the sum of each member's mean cosine with the others.
_PRICE = 0.2
_PRICE_BY_TEXT = 0.003
_MOST_LIKENESS = 0.3  # so that two texts that are nearly the same do not split their kind
_WEIGHT_OF_WORDS = 0.5  # the encoder has the rest
# Centred on their own mean alone, the texts of by far the largest kind have nothing alike, and with little centring
# many texts all seem alike. So the centre is drawn toward neutral words, as far as this many texts would draw it.
_NEUTRAL_TEXTS = 50
_WORDS_EMBEDDED = 40
_TELLING_WORDS = 4
_WORDS_IN_A_NAME = 3
_LEAST_USING = 0.25  # of a group, for a word to be in its name
_TELLING = 2  # times as common in the group as outside it
_ASKED_THEIR_LANGUAGE = 15  # texts
_ANY_WORDS = (
    "house water morning road", "people small change number", "write paper school idea", "green music table river",
    "money month company order", "open follow simple reason", "family travel kitchen window", "point system early half",
)  # fmt: skip


@dataclass(frozen=True, slots=True)
class Group:
    """Some of the texts, and the words that set them apart."""

    places: list[int]  # the most typical first
    words: list[str]


@dataclass(frozen=True, slots=True)
class _Branch:
    """A branch of the tree, with the best groups that it has."""

    members: list[int]
    likeness: float  # summed over its pairs
    worth: float  # of its groups
    groups: list[list[int]]


def groups_of(
    texts: Sequence[str], cases: Sequence[Hashable], progress: Progress, inputs: Sequence[str] | None = None
) -> list[Group]:
    """The largest first. A text that is like few others is in none.

    Texts of the same case count once toward a group's size. `inputs` are given if the texts are reasons about them.
    """
    if len(set(cases)) < FEWEST:
        return []
    asked = texts[:_ASKED_THEIR_LANGUAGE]
    is_english = 2 * sum(is_mostly_english(text) for text in asked) > len(asked)
    if inputs is None:
        own = whole = [words_of(text, is_english=is_english) for text in texts]
    else:
        own = words_of_reasons(texts, inputs, is_english=is_english)
        whole = words_of_reasons(texts, [""] * len(texts), is_english=is_english)  # a name may use the input's words
    by_stems: dict[frozenset[str], list[int]] = {}
    for place, words in enumerate(own):
        if words:
            by_stems.setdefault(frozenset(words), []).append(place)
    copies = list(by_stems.values())  # they are grouped as one, or each way of saying a thing would be a kind
    if len(copies) < 2:
        return []
    encoder = "scorer" if is_english else "multilingual_scorer"
    drawn = 0 if inputs is None else _NEUTRAL_TEXTS  # what all inputs have in common is of no interest
    likeness = _likeness([own[places[0]] for places in copies], encoder, progress, neutral_texts=drawn)
    fewest = max(FEWEST, _LEAST_SHARE * len(set(cases)))

    def is_a_kind(branch: Sequence[int]) -> bool:
        members = [place for leaf in branch for place in copies[leaf]]
        return len({cases[place] for place in members}) >= fewest and _can_be_named(members, own)

    groups = []
    for branch in _best_branches(np.minimum(likeness, _MOST_LIKENESS), is_a_kind):
        typical_first = np.argsort(-likeness[np.ix_(branch, branch)].mean(axis=1).round(5), kind="stable")
        in_turn = zip_longest(*(copies[branch[leaf]] for leaf in typical_first))
        groups.append([place for places in in_turn for place in places if place is not None])
    groups.sort(key=len, reverse=True)
    named = [_named(members, whole) for members in _joined(groups, own)]
    _take_in_the_rest(named, whole)
    return sorted((group for group in named if len(group.places) >= FEWEST), key=lambda group: -len(group.places))


def _take_in_the_rest(groups: Sequence[Group], texts: Sequence[Words]) -> None:
    """A text that has every word of a name belongs under it, whatever else it says."""
    placed = {place for group in groups for place in group.places}
    for place, words in enumerate(texts):
        fitting = [group for group in groups if len(group.words) > 1 and set(group.words) <= set(words.values())]
        if fitting and place not in placed:
            fitting[0].places.append(place)


def _named(members: Sequence[int], texts: Sequence[Words]) -> Group:
    """The name has only words that many of them use, and a text with none of those is not one of them."""
    stems = []
    for stem in _telling(members, texts)[:_WORDS_IN_A_NAME]:
        if sum(stem in texts[place] for place in members) >= _LEAST_USING * len(members):
            stems.append(stem)
    return Group([place for place in members if not texts[place].keys().isdisjoint(stems)], _spelt(stems, texts))


def _best_branches(likeness: np.ndarray, is_a_kind: Callable[[list[int]], bool]) -> list[list[int]]:
    """Of the tree of average linkage, the branches that together hold the most likeness, each at a price."""
    texts = len(likeness)
    price = _PRICE + _PRICE_BY_TEXT * texts
    branches = [_Branch([leaf], 0, 0, [[leaf]] if is_a_kind([leaf]) else []) for leaf in range(texts)]
    for first, second, distance, _ in linkage(squareform(np.maximum(1 - likeness, 0), checks=False), "average"):
        left = branches[int(first)]
        right = branches[int(second)]
        members = left.members + right.members
        held = left.likeness + right.likeness + 2 * len(left.members) * len(right.members) * (1 - distance)
        worth = held / len(members) - price
        if worth > left.worth + right.worth and is_a_kind(members):
            branches.append(_Branch(members, held, worth, [members]))
        else:
            branches.append(_Branch(members, held, left.worth + right.worth, left.groups + right.groups))
    return branches[-1].groups


def _likeness(texts: Sequence[Words], encoder: str, progress: Progress, *, neutral_texts: int) -> np.ndarray:
    """The cosine of each two texts."""
    vectors = []
    for done, words in enumerate(texts):
        progress.report("Reading the failures", done, len(texts))
        vectors.append(_embedded(" ".join(list(words.values())[:_WORDS_EMBEDDED]), encoder))
    neutral = np.mean([_embedded(words, encoder) for words in _ANY_WORDS], axis=0)
    own = len(texts) / (len(texts) + neutral_texts)
    meanings = normalize(np.array(vectors) - own * np.mean(vectors, axis=0) - (1 - own) * neutral)
    weights = TfidfVectorizer(analyzer=list, max_features=4000, dtype=np.float32).fit_transform(texts).toarray()
    weights = normalize(weights - own * weights.mean(axis=0))
    return np.asarray((1 - _WEIGHT_OF_WORDS) * meanings @ meanings.T + _WEIGHT_OF_WORDS * weights @ weights.T)


@functools.lru_cache(maxsize=8192)
def _embedded(text: str, encoder: str) -> np.ndarray:
    """By the later of the two inner layers that the refusal classifier reads."""
    _, later = np.hsplit(states_of(text, encoder)[1:-1], 2)
    return np.asarray(later.mean(axis=0))


def _telling(members: Sequence[int], texts: Sequence[Words]) -> list[str]:
    """The stems that are most common in these texts and rare in the others."""
    inside = Counter(stem for place in members for stem in texts[place])
    everywhere = Counter(stem for words in texts for stem in words)
    others = max(1, len(texts) - len(members))
    leads = {}
    for stem, times in inside.items():
        share = times / len(members)
        share_outside = (everywhere[stem] - times) / others
        if times > 1 and share >= _TELLING * share_outside:
            leads[stem] = share - share_outside
    return sorted(leads, key=lambda stem: -leads[stem])[:_TELLING_WORDS]


def _can_be_named(members: Sequence[int], texts: Sequence[Words]) -> bool:
    """Any texts fall into groups. In a real one, most have one of a few telling words."""
    stems = set(_telling(members, texts))
    return 2 * sum(not stems.isdisjoint(texts[place]) for place in members) > len(members)


def _joined(groups: Sequence[list[int]], texts: Sequence[Words]) -> list[list[int]]:
    """Two groups with the same commonest word are one."""
    by_stem: dict[str, list[int]] = {}
    for members in groups:
        [(stem, _)] = Counter(stem for place in members for stem in texts[place]).most_common(1)
        is_telling = stem in _telling([*by_stem.get(stem, []), *members], texts)
        by_stem.setdefault(stem if is_telling else str(members[0]), []).extend(members)
    return sorted(by_stem.values(), key=len, reverse=True)


def _spelt(stems: Sequence[str], texts: Sequence[Words]) -> list[str]:
    spellings = (Counter(words[stem] for words in texts if stem in words) for stem in stems)
    return [spelling.most_common(1)[0][0] for spelling in spellings]
