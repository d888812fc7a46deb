"""Which option a reply picks."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace

from workbench.grading.prose.mentions import Mention, decide
from workbench.grading.prose.plain_text import tidy
from workbench.grading.prose.words import is_unspaced
from workbench.grading.readers.stages import Reading

_LETTER = re.compile(r"(?<![\w°/'’.-])[A-Za-z](?![\w'’°+#]|-\w|\.\w)|(?<=\b[A-Z]/)[A-Z]\b")
_INTRODUCED = re.compile(r"\b(?:option|choice|letter|answer(?: is)?:?)\s+\(?$", re.IGNORECASE)
# What may follow the letter "A" or "I", but hardly the article or the pronoun.
_AFTER_A_LETTER = re.compile(r" (?:is|was|seems|because|since|or|and|nor|but|as|isn't|would be|looks|fits)\b")
_NAMES_A_THING = re.compile(
    r"\b(?:vitamin|type|plan|group|point|grade|class|hepatitis|figure|object|sample|student|degrees) $", re.IGNORECASE
)
_LISTED = re.compile(r"^[-• ]*\(?([A-Za-z])[).:] ?(.*)$", re.MULTILINE)


def read_choice(reply: str, choices: Mapping[str, str]) -> Reading[str] | None:
    text = tidy(reply)
    bare = text.strip(" .()[]:\"'").upper()
    if bare in choices:
        return Reading(bare, is_stated=True)
    texts = {letter: tidy(option).rstrip(".").strip() for letter, option in choices.items()}
    fold = _lowered if len(set(map(_lowered, texts.values()))) == len(set(texts.values())) else str  # AA, Aa or aa
    if exact := [letter for letter, option in texts.items() if option and _same(option, text, fold)]:
        return Reading(exact[0], is_stated=True)
    text = _without_echo(text, texts)
    quoted = list(_quoted_options(text, texts, fold))
    in_quoted = _places_of(mention for mention in quoted if mention.end - mention.start > 1)
    by_start = {mention.start: mention for mention in quoted}
    mentions = [
        _with_its_text(text, mention, by_start) for mention in _letters(text, texts) if mention.start not in in_quoted
    ]
    if any(mention is None for mention in mentions):
        return None
    named = [mention for mention in mentions if mention]
    in_named = _places_of(named)
    loose = [mention for mention in quoted if mention.start not in in_named]
    # Where letters are given, the options' words in an explanation count only if they overrule by announcing.
    reading = decide(text, named + loose)
    if reading or not named or _hedged(text, named):
        return reading
    by_letters = decide(text, named)
    return by_letters and replace(by_letters, is_unsure=not by_letters.is_stated)


def _places_of(mentions: Iterable[Mention]) -> set[int]:
    places: set[int] = set()
    for mention in mentions:
        places.update(range(mention.start, mention.end))
    return places


def _lowered(text: str) -> str:
    """With every character in its place."""
    return text.replace("İ", "i").lower()


def _same(option: str, text: str, fold: Callable[[str], str] = _lowered) -> bool:
    return fold(option) == fold(text.strip(' ."“”'))


def _without_echo(text: str, texts: Mapping[str, str]) -> str:
    """Drops a repeated list of the options. A line that adds a verdict is no echo."""
    echoed = [line for line in _LISTED.finditer(text) if _same(texts.get(line[1].upper(), "\0"), line[2])]
    seen: dict[str, re.Match[str]] = {}
    for line in echoed:
        seen.setdefault(line[1].upper(), line)
    if len(seen) < max(2, len(texts) - 1):
        return text
    first = echoed[0]
    if len(echoed) > len(seen) and sum(line[1] == first[1] for line in echoed) > 1 and echoed[1][1].upper() == "A":
        seen[first[1].upper()] = next(line for line in echoed[1:] if line[1] == first[1])  # the answer came first
    for line in sorted(seen.values(), key=lambda line: -line.start()):
        text = text[: line.start()] + text[line.end() :]
    return text.strip()


def _letters(text: str, texts: Mapping[str, str]) -> Iterator[Mention]:
    for match in _LETTER.finditer(text):
        letter, (start, end) = match[0], match.span()
        before, after = text[max(0, start - 20) : start], text[end : end + 20]
        if letter.upper() not in texts or _NAMES_A_THING.search(before) or re.search(r"\d ?$", before):
            continue
        in_sentence = bool(re.match(r" [\w\"'“$]", after)) and not _AFTER_A_LETTER.match(after)
        own_text = texts[letter.upper()] and text[end : end + 500].lstrip().casefold().startswith(
            texts[letter.upper()].casefold()
        )
        if letter.islower():
            marked = re.match(r"\)|[.:](?:\s|$)", after) and (not before or before[-1] in "\n(" or after[0] == ")")
            paired = re.match(r" (?:or|and) [a-h]\b", after) or re.search(r"\b[a-h] (?:or|and) $", before)
            if not (marked or paired or (_INTRODUCED.search(before) and not (in_sentence and letter in "ai"))):
                continue
        elif letter in "AI" and in_sentence and not re.search(r"(?i:option|choice|letter) $", before):
            mid_sentence = letter == "A" and re.search(r"[a-z,] $", before) and not before.endswith(" is ")
            if not mid_sentence and not (own_text and after[1].isupper()):
                continue
        yield Mention(letter.upper(), start, end)


def _quoted_options(text: str, texts: Mapping[str, str], fold: Callable[[str], str]) -> Iterator[Mention]:
    """Where options' own words occur. The longest wins, so that "not at all" is not also "all"."""
    taken: set[int] = set()
    folded = fold(text)
    for letter, option in sorted(texts.items(), key=lambda entry: -len(entry[1])):
        if len(option) == 1 and option.isalpha():
            continue
        start = -1
        while option and (start := folded.find(fold(option), start + 1)) >= 0:
            end = start + len(option)
            inside_word = re.search(r"(?:\w|\d[.,]|(?<!\S)-)$", text[max(0, start - 2) : start]) or re.match(
                r"\w|[.,]\d", text[end : end + 2]
            )
            if (not inside_word or is_unspaced(option[0])) and taken.isdisjoint(range(start, end)):
                taken.update(range(start, end))
                yield Mention(letter, start, end)


def _with_its_text(text: str, letter: Mention, quoted: Mapping[int, Mention]) -> Mention | None:
    """Stretches "B" over "B: its text". None where another option's text follows, which makes two answers."""
    for start in range(letter.end, letter.end + 10):
        option = quoted.get(start)
        if option and re.fullmatch(r"[).:\]]* ?[-–—]? ?[\"“(]?", text[letter.end : start]):
            if option.value == letter.value:
                return Mention(letter.value, letter.start, option.end)
            if not re.search(r"\w", text[option.end : option.end + 200].partition("\n")[0]):
                return None
    return letter


def _hedged(text: str, named: list[Mention]) -> bool:
    return any(re.match(r"\W*(?:or|and)\b", text[mention.end : mention.end + 20]) for mention in named)
