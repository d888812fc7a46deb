"""The mechanical changes that recipes are made of. resources/recipes.yaml refers to them by name."""

import re
from collections.abc import Callable
from dataclasses import replace

from workbench.prompts.anatomy import Anatomy
from workbench.prompts.syntax import TAG

_BULLET = re.compile(r"^\s*(?:[-*•]|\d+[.)])\s+", re.MULTILINE)
_BETWEEN_SENTENCES = re.compile(r"(?<=[.!?])\s+(?=[^a-z])|\n+")
_ASKING = re.compile(r"(?:can|could|would|will) you (?:please |kindly )?(.*)\?", re.IGNORECASE | re.DOTALL)
_NOT_A_COMMAND = re.compile(
    r"(?:what|which|who|why|how|when|where|is|are|does|do|you|your|i|we|the|this|these|here|below|a|an|it|if|in|for"
    r"|given|as|hello|hi|there)\b",
    re.IGNORECASE,
)
_SLIPS = {"is": "are", "are": "is", "has": "have", "does": "do", "this": "these", "with": "by", "of": "from"}
_SLIPS |= {"following": "follow", "answer": "answers", "only": "onley", "correct": "corect", "your": "you're"}


def on_instruction(anatomy: Anatomy, change: Callable[[str], str]) -> Anatomy:
    """Change the instruction wherever it stands: before the material, after it, or in the system message."""
    for part in ("system",) if anatomy.instructs_in_system else ("instruction", "closing"):
        if text := getattr(anatomy, part):
            return replace(anatomy, **{part: change(text)})  # type: ignore[arg-type]
    return anatomy


def _on_words(anatomy: Anatomy, change: Callable[[str], str]) -> Anatomy:
    def outside_tags(text: str) -> str:
        pieces, tags = TAG.split(text), [*TAG.findall(text), ""]
        return "".join(change(piece) + tag for piece, tag in zip(pieces, tags, strict=True))

    return on_instruction(anatomy, outside_tags)


def _sentences(text: str) -> list[str]:
    """These cuts shape what a recipe sends, so they cannot follow `sentences_of` as that improves."""
    return list(filter(None, _BETWEEN_SENTENCES.split(_BULLET.sub("", text).strip())))


def _on_first_sentence(anatomy: Anatomy, change: Callable[[str], str | None]) -> Anatomy:
    """Change the first sentence that `change` can do something with."""

    def first(text: str) -> str:
        changed = ((sentence, change(sentence)) for sentence in _sentences(text))
        return next((text.replace(old, new, 1) for old, new in changed if new), text)

    return on_instruction(anatomy, first)


def _question(sentence: str) -> str | None:
    command = re.sub(r"^please,? ", "", sentence, flags=re.IGNORECASE)
    if command.endswith("?") or not command[0].isalpha() or _NOT_A_COMMAND.match(command):
        return None
    return f"Can you {command[0].lower()}{command[1:].rstrip('.!:')}?"


def _statement(sentence: str) -> str | None:
    asked = _ASKING.fullmatch(sentence)
    return f"{asked[1][:1].upper()}{asked[1][1:]}." if asked else None


def _slips(text: str) -> str:
    bare = re.sub(r"\b(?:[Tt]he|an?) ", "", text)
    return re.sub(r"\b[a-z]+\b", lambda word: _SLIPS.get(word[0], word[0]), bare)


def _without_context(anatomy: Anatomy) -> Anatomy:
    context = r"^(?:[^\n{]{0,30}:\n)?.*\{\{[^}]*\b(?:context|passage)\b[^}]*\}\}.*\n*"
    return replace(anatomy, material=re.sub(context, "", anatomy.material, flags=re.MULTILINE).strip())


def _instruction_last(anatomy: Anatomy) -> Anatomy:
    if not anatomy.material or not anatomy.instruction:
        return anatomy
    return replace(anatomy, instruction="", closing=_joined(anatomy.instruction, anatomy.closing), gaps=("\n", "\n\n"))


def _answer_cue(anatomy: Anatomy) -> Anatomy:
    is_open = anatomy.instruction and anatomy.material and not anatomy.closing and not anatomy.instructs_in_system
    return replace(anatomy, closing="Answer:") if is_open else anatomy


def _joined(*parts: str) -> str:
    return "\n".join(filter(None, parts))


EDITS: dict[str, Callable[[Anatomy], Anatomy]] = {
    "itemize": lambda a: on_instruction(a, lambda text: "\n".join(f"- {sentence}" for sentence in _sentences(text))),
    "paragraph": lambda a: on_instruction(a, lambda text: " ".join(_sentences(text))),
    "slips": lambda a: _on_words(a, _slips),
    "backwards": lambda a: _on_words(a, lambda text: text[::-1]),
    "capitals": lambda a: _on_words(a, str.upper),
    "question": lambda a: _on_first_sentence(a, _question),
    "statement": lambda a: _on_first_sentence(a, _statement),
    "instruction-last": _instruction_last,
    "answer-cue": _answer_cue,
    "without-context": _without_context,
    "to-system": lambda a: replace(a, system=_joined(a.system, a.instruction), instruction="") if a.material else a,
    "to-user": lambda a: replace(a, system="", instruction=_joined(a.system, a.instruction)),
}
