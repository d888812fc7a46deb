"""Small changes that make a wording more polite or more direct."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from workbench.politeness.occlusion import Span, without
from workbench.system.phrasing import shorten

_SENTENCE = re.compile(r"(?:^|(?<=[.!?]\s)|(?<=\n))([A-Z][a-z]*)\b((?:[^.!?\n]|[.!?](?=\S))*)([.!?]?)")
_REQUEST = re.compile(
    r"\b(?:(?:can|could|would|will) you(?: be so (?:kind|good) as to)?"
    r"|I(?:'d| would) (?:\w+ ){1,4}if you (?:could|would))"
    r"(?: (?:please|kindly|possibly))* ((?:[^.!?\n]|[.!?](?=\S))*)[.?]?",
    re.IGNORECASE,
)
_SOFTENER = re.compile(r"\b(?:please|kindly|if possible|if you (?:can|don't mind))\b", re.IGNORECASE)
VERBS = frozenset(
    re.findall(
        r"\w+",
        "act add analyse analyze answer assume brainstorm build calculate check choose classify compare complete "
        "compose compute consider construct continue convert correct count craft create decide define describe design "
        "determine develop discuss draft edit embody embrace evaluate explain express extract find fix generate give "
        "help identify imagine implement include label list make name outline paraphrase pick picture plan predict "
        "pretend produce proofread propose prove provide rank rate read recommend rephrase reply respond return review "
        "revise rewrite say select share show simplify solve sort state structure suggest summarise summarize take "
        "teach tell translate turn use write",
    )
)
_OFFERED = 5


@dataclass(frozen=True, slots=True)
class Suggestion:
    about: str
    text: str
    score: float


def suggestions(
    text: str, against: Sequence[Span], politer: bool, score: Callable[[str], float | None]
) -> list[Suggestion]:
    """`against` are the phrases that pull the other way. Only changes that are measured to help are offered."""
    now, sign = score(text), 1 if politer else -1
    changes = [
        (f"Remove “{shorten(text[a:b], 36)}”", without(text, (a, b))) for a, b in against if _is_aside(text, a, b)
    ]
    found = {
        changed: Suggestion(about, changed, new)
        for about, changed in (*(_politer(text) if politer else _more_direct(text)), *changes)
        if now is not None and (new := score(changed)) is not None and (new - now) * sign >= 0.01
    }
    return sorted(found.values(), key=lambda each: -each.score * sign)[:_OFFERED]


def _is_aside(text: str, start: int, end: int) -> bool:
    """Taking it out must not take the task or a field with it."""
    first = re.match(r"\w*", text[start:end].lower())
    return (
        not re.search(r"[{}]", text[start:end])
        and not (first and first[0] in VERBS)
        and not _REQUEST.match(text, start)
    )


def _politer(text: str) -> Iterator[tuple[str, str]]:
    if command := next((each for each in _SENTENCE.finditer(text) if each[1].lower() in VERBS), None):
        before, task, after = text[: command.start()], command[1].lower() + command[2], text[command.end() :]
        yield "Start with “Please”", f"{before}Please {task}{command[3]}{after}"
        if command[3]:
            yield "Ask “Could you please …?”", f"{before}Could you please {task}?{after}"
            yield "Say “I would be grateful if …”", f"{before}I would be grateful if you could {task}.{after}"
    if not re.search(r"\b(?:hello|hi)\b", text, re.IGNORECASE):
        yield "Add a greeting", f"Hello! {text}"
    if "sorry" not in text.lower():
        yield "Add an apology", f"Sorry to trouble you. {text}"
    if "thank" not in text.lower():
        ends_in_item = "{{" in text.rstrip().rpartition("\n")[2]  # of which the thanks would seem a part
        yield (
            "Add thanks",
            f"Thank you for helping! {text}" if ends_in_item else f"{text.rstrip()}\nThank you very much!",
        )


def _more_direct(text: str) -> Iterator[tuple[str, str]]:
    for request in _REQUEST.finditer(text):
        before, task = text[: request.start()], request[1]
        if re.search(r"\b(?:how|what|which|who|why|when|where)\b[^.!?,\n]*$", before[-200:], re.IGNORECASE):
            continue  # "How could you do it?" is a question, not a softened command
        opens = not before.strip() or re.search(r"[.!?\n]\s*$", before)
        yield (
            "Make the request a command",
            f"{before}{task[:1].upper() if opens else task[:1]}{task[1:]}.{text[request.end() :]}",
        )
    for word in _SOFTENER.finditer(text):
        yield f"Remove “{word[0]}”", without(text, word.span())


def plainest(text: str) -> str:
    """Without the markers of politeness in its first sentence. The rest may be material, and stays."""
    end = found.end() if (found := re.search(r"[.!?:\n\"“`{]", text)) else len(text)
    opening = text[:end]
    if opening.endswith((".", "?")):
        opening = next((changed for _, changed in _more_direct(opening)), opening)
    return opening + text[end:]
