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
_PRICE = 0.065  # times the root of the number of texts, so that a large run still shows its small kinds
_MOST_LIKENESS = 0.3  # so that two texts that are nearly the same do not split their kind
_WEIGHT_OF_WORDS = 0.5  # the encoder has the rest
# Centred on their own mean alone, the texts of by far the largest kind have nothing alike, and with little centring
# many texts all seem alike. So the centre is drawn toward neutral words, as far as this many texts would draw it.
_NEUTRAL_TEXTS = 50
_WORDS_EMBEDDED = 40
_USUAL_WORDS = 3  # in a name
_LEAST_USING = 0.25  # of a group, for a word to be one of those although it covers no more texts
_MOST_WORDS = 5
_LEAST_ADDED = 0.05  # of a group, for a word to join its name
_LEAST_COVERED = 0.4  # of a real group, by its name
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
        if len({cases[place] for place in members}) < fewest:
            return False
        # Any texts fall into groups. A real one has a few telling words that cover much of it.
        return len(_named(members, own).places) > _LEAST_COVERED * len(members)

    groups = []
    for branch in _best_branches(np.minimum(likeness, _MOST_LIKENESS), is_a_kind):
        typical_first = np.argsort(-likeness[np.ix_(branch, branch)].mean(axis=1).round(5), kind="stable")
        in_turn = zip_longest(*(copies[branch[leaf]] for leaf in typical_first))
        groups.append([place for places in in_turn for place in places if place is not None])
    named = [_named(members, whole) for members in sorted(groups, key=len, reverse=True)]
    _take_in_the_rest(named, whole)
    return sorted((group for group in named if len(group.places) >= FEWEST), key=lambda group: -len(group.places))


def _take_in_the_rest(groups: Sequence[Group], texts: Sequence[Words]) -> None:
    """A text that has two words of a name belongs under it, whatever else it says."""
    placed = {place for group in groups for place in group.places}
    for place, words in enumerate(texts):
        fitting = [group for group in groups if len(set(group.words).intersection(words.values())) > 1]
        if fitting and place not in placed:
            fitting[0].places.append(place)


def _named(members: Sequence[int], texts: Sequence[Words]) -> Group:
    """A fault is put in many ways, so each word is chosen for the texts that those before it do not cover.

    A text with no word of the name is not one of the group.
    """
    using = _telling(members, texts)
    uncovered = set(members)
    stems: list[str] = []
    while using and len(stems) < _MOST_WORDS:
        stem = max(using, key=lambda candidate: len(using[candidate] & uncovered))
        places = using.pop(stem)
        covers_more = len(places & uncovered) >= _LEAST_ADDED * len(members)
        is_common = len(stems) < _USUAL_WORDS and len(places) >= _LEAST_USING * len(members)
        if not covers_more and not is_common:
            break
        stems.append(stem)
        uncovered -= places
    return Group([place for place in members if place not in uncovered], _spelt(stems, texts))


def _best_branches(likeness: np.ndarray, is_a_kind: Callable[[list[int]], bool]) -> list[list[int]]:
    """Of the tree of average linkage, the branches that together hold the most likeness, each at a price."""
    texts = len(likeness)
    price = _PRICE * texts**0.5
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
    centred = np.array(vectors) - own * np.mean(vectors, axis=0) - (1 - own) * neutral
    meanings = normalize(np.hstack([normalize(layer) for layer in centred.swapaxes(0, 1)]))
    weights = TfidfVectorizer(analyzer=list, max_features=4000, dtype=np.float32).fit_transform(texts).toarray()
    weights = normalize(weights - own * weights.mean(axis=0))
    return np.asarray((1 - _WEIGHT_OF_WORDS) * meanings @ meanings.T + _WEIGHT_OF_WORDS * weights @ weights.T)


@functools.lru_cache(maxsize=8192)
def _embedded(text: str, encoder: str) -> np.ndarray:
    """A row for each of the two inner layers that the refusal classifier reads.

    The multilingual encoder's earlier one is left out, since it makes all texts of one language seem alike.
    """
    layers = np.asarray(states_of(text, encoder)[1:-1].mean(axis=0).reshape(2, -1))
    return layers if encoder == "scorer" else layers[1:]


def _telling(members: Sequence[int], texts: Sequence[Words]) -> dict[str, set[int]]:
    """The stems that are common in these texts and rare in the others, the clearest first, with those that use each."""
    using: dict[str, set[int]] = {}
    for place in members:
        for stem in texts[place]:
            using.setdefault(stem, set()).add(place)
    everywhere = Counter(stem for words in texts for stem in words)
    others = max(1, len(texts) - len(members))
    excess = {}
    for stem, places in using.items():
        share = len(places) / len(members)
        share_outside = (everywhere[stem] - len(places)) / others
        if len(places) > 1 and share >= _TELLING * share_outside:
            excess[stem] = share - share_outside
    return {stem: using[stem] for stem in sorted(excess, key=lambda stem: -excess[stem])}


def _spelt(stems: Sequence[str], texts: Sequence[Words]) -> list[str]:
    spellings = (Counter(words[stem] for words in texts if stem in words) for stem in stems)
    return [spelling.most_common(1)[0][0] for spelling in spellings]
