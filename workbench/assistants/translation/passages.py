"""What is translated in one call, and what must survive it."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from workbench.prompts.placeholder import unfilled_in
from workbench.prompts.syntax import TAG
from workbench.system.text.phrases import quoted

_DIGITS = re.compile(r"\d+")


@dataclass(frozen=True, slots=True)
class SourcePassage:
    """Texts that give each other their context: a line of a wording, or an item's question and options."""

    texts: tuple[str, ...]
    row: int | None = None  # of an item: its place among those that are translated
    options: int = 0  # how many of the last texts are an item's options
    kept_words: tuple[str, ...] = ()  # the labels that it names, which are the right answers


@dataclass(frozen=True, slots=True)
class Translation:
    """A passage in one language. It has no texts if the model gave none that fit."""

    passage: SourcePassage
    language: str
    texts: tuple[str, ...] = ()
    back: tuple[str, ...] = ()  # in the original language again

    def edited(self, place: int, text: str) -> "Translation":
        """With the user's own text at that place, which has no way back."""
        size = len(self.passage.texts)
        texts = list(self.texts) if len(self.texts) == size else [""] * size
        back = list(self.back) if len(self.back) == size else [""] * size
        texts[place] = text
        back[place] = ""
        return replace(self, texts=tuple(texts), back=tuple(back))

    @property
    def problem(self) -> str:
        """Why it cannot be used, if it cannot."""
        passage = self.passage
        if len(self.texts) != len(passage.texts) or not all(text.strip() for text in self.texts):
            return "The translation is missing."
        for original, text in zip(passage.texts, self.texts, strict=True):
            # A wording's translation becomes a template, so it may hold no template code but what the user wrote.
            if passage.row is None and _marks(text) != _marks(original):
                wanted = quoted(_marks(original)) or "nothing in braces"
                return f"It must have {wanted}, as the original has."
            if _digits(original) - _digits(text):
                return "A number of the original is missing."
        if lost := [word for word in passage.kept_words if not named_in(" ".join(self.texts), [word])]:
            return f"It must keep {quoted(lost)}, which replies are graded by."
        if _distinct_options(self.texts, passage) < _distinct_options(passage.texts, passage):
            return "Two of its options have become the same."
        return ""


def named_in(text: str, words: Sequence[str]) -> tuple[str, ...]:
    return tuple(word for word in words if re.search(rf"(?<![a-z]){re.escape(word)}(?![a-z])", text, re.IGNORECASE))


def _marks(text: str) -> Counter[str]:
    return Counter([*TAG.findall(text), *(placeholder.text for placeholder in unfilled_in(text))])


def _digits(text: str) -> Counter[int]:
    """In any script, and however thousands and decimals are marked."""
    return Counter(map(unicodedata.digit, "".join(_DIGITS.findall(text))))


def _distinct_options(texts: Sequence[str], passage: SourcePassage) -> int:
    return len({text.strip().casefold() for text in texts[len(texts) - passage.options :]})
