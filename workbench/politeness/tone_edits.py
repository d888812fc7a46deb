"""Small changes that make an English wording more polite or more direct.

None can lose an instruction: each adds a courtesy, or takes out one of a closed list of phrases that ask for nothing.
Code, quotations and carried material are never touched.
"""

import functools
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from workbench.politeness.commands import VERBS
from workbench.politeness.occlusion import without
from workbench.politeness.prose import is_foreign, prose_of
from workbench.politeness.sentences import Span, sentences
from workbench.system import paths
from workbench.system.text.phrases import shorten

Change = tuple[str, str]  # what it does, and the text afterwards

# A verb is taken for a command only before a word like these, since "Use cases" and "List price" are nouns.
_OBJECT = (
    r"(?:a|an|the|this|these|that|those|me|my|us|our|your|it|them|each|every|all|as|whether|how|why|what|which|step"
    r"|sure|only|one|two|three|four|five|six|ten|\d+)\b"
)
_COMMAND = re.compile(rf"([A-Z][a-z]+) {_OBJECT}|(Do) not |(Don['’]t|Never|Always) [a-z]")
# A rule is not turned into a question, and neither is a sentence of several clauses.
_FIRM = re.compile(
    r"""\b(?:not|no|never|always|must|only|without|exactly|I|you|then|but|if)\b|n['’]t|[:;"“(!?*]"""
    r"|, [a-z]+ (?:is|are|will)\b"
)
# "Would you say…?" and "Can you read Latin?" are real questions, so these need a further sign of a request.
_REQUEST = re.compile(
    r"(?:could you|(?:can|would|will) you(?= please| kindly| be so )"
    rf"|can you(?= (?!read|say)[a-z]+ {_OBJECT})|I(?:['’]d| would) (?:\w+ ){{1,4}}if you (?:could|would))"
    r"(?: be so (?:kind|good) as to)?(?: (?:please|kindly|possibly))* (?=([a-z]+)\b)",
    re.IGNORECASE,
)
_SOFTENER = re.compile(r"^(?:Please|Kindly)\b,?(?= [a-z])|(?<=, )please(?=[.?!]?$)|(?<=, )please(?= [a-z]+ )")
_LIST_MARK = re.compile(r"(?:[-*•]|\d+\))[ \t]+")
_NOT_PROSE = ("{", "[", "---", "<?")  # a text that begins so is a file of settings, which takes no greeting
_LOOKED_BACK = 400  # characters
_MOST_REMOVED = 200
_OFFERED = 5
_LEAST_GAIN = 0.01


@dataclass(frozen=True, slots=True)
class Suggestion:
    """A reworded text, with what was changed and the score that it gets."""

    about: str
    text: str
    score: float


def suggestions(text: str, politer: bool, score: Callable[[str], float | None]) -> list[Suggestion]:
    """Only changes that are measured to help are offered."""
    now = score(text)
    if now is None or is_foreign(text):
        return []
    sign = 1 if politer else -1
    found = {}
    for about, changed in changes(text, politer):
        new = score(changed)
        if new is not None and (new - now) * sign >= _LEAST_GAIN:
            found[changed] = Suggestion(about, changed, new)
    return sorted(found.values(), key=lambda suggestion: -suggestion.score * sign)[:_OFFERED]


def changes(text: str, politer: bool) -> Iterator[Change]:
    if politer:
        yield from _removals(text, _insults, "the insults")
        yield from _softened_command(text)
        yield from _added_courtesies(text)
    else:
        yield from _removals(text, _courtesies, "the courtesies")
        yield from _commands_for_requests(text)


def plainest(text: str) -> str:
    """Without the markers of politeness in its first sentence. The rest may be material, and stays."""
    found = re.search(r"[.!?:\n\"“`{]", text)
    end = found.end() if found else len(text)
    opening = text[:end]
    if opening.endswith((".", "?")):
        plainer = [*_commands_for_requests(opening), *_removals(opening, _courtesies, "")]
        opening = next((changed for _, changed in plainer), opening)
    return opening + text[end:]


def without_stock_phrases(text: str) -> str:
    return _without_all(text, sorted({*_insults(text), *_courtesies(text)}))


def _own_sentences(text: str) -> Iterator[tuple[int, str]]:
    """Each with its start. They are the asker's own, with what they quote blanked out."""
    prose = prose_of(text)[0]
    for start, end in sentences(prose):
        mark = _LIST_MARK.match(prose, start, end)
        own = mark.end() if mark else start
        yield own, prose[own:end]


def _is_dictated(text: str, start: int, end: int) -> bool:
    """Whether it may be words that the model is to say or to work on: those after a colon, or the last of a list."""
    *earlier, line = text[max(0, start - _LOOKED_BACK) : start].split("\n")
    above = next((before.strip() for before in reversed(earlier) if before.strip()), "")
    is_whole_line = not any(map(str.isalpha, line + text[end : end + _LOOKED_BACK].partition("\n")[0]))
    is_listed = re.split(r"[.!?] ", line)[-1].count(",") > 1 and " " not in text[start:end]
    return ":" in line or is_listed or (above.endswith(":") and is_whole_line)


def _removals(text: str, find: Callable[[str], Iterator[Span]], all_of_them: str) -> Iterator[Change]:
    spans = list(find(text))
    made = [
        (f"Remove “{shorten(text[start:end], 36)}”", without(text, (start, end))) for start, end in spans[:_OFFERED]
    ]
    if len(spans) > 1:
        made.append((f"Remove all {all_of_them}", _without_all(text, spans)))
    return ((about, changed) for about, changed in made if any(map(str.isalpha, changed)))


def _without_all(text: str, spans: list[Span]) -> str:
    for span in reversed(spans[:_MOST_REMOVED]):
        text = without(text, span)
    return text


def _insults(text: str) -> Iterator[Span]:
    whole, address = _insult_patterns()
    for start, sentence in _own_sentences(text):
        found = whole.match(sentence) or address.search(sentence)
        if found and not _is_dictated(text, start + found.start(), start + found.end()):
            yield start + found.start(), start + found.end()


@functools.cache
def _insult_patterns() -> tuple[re.Pattern[str], re.Pattern[str]]:
    """For a sentence that is only an insult, and for an insulting name at either end of one."""
    stock = paths.yaml_resource("stock_phrases.yaml")
    insult, insulting, called, stress = (
        f"(?:{'|'.join(stock[kind].split())})" for kind in ("insults", "insulting", "called", "stress")
    )
    name = rf"(?:(?:{stress}|{insulting}),? ){{0,5}}(?:{insult}|{insulting}(?: {called})?)"
    whole = rf"(?:(?:you(?: are|['’]re)? )?{name}|{'|'.join(stock['curses'])})(?=[.!?]+$)"
    direct = rf"(?:you {name}|{insult})"
    address = rf"^(?:hey,? )?{direct}(?=, (?:{'|'.join(sorted(VERBS))}) )|(?<=, ){direct}(?=[.!?]*$|:)"
    return re.compile(whole, re.IGNORECASE), re.compile(address, re.IGNORECASE)


def _courtesies(text: str) -> Iterator[Span]:
    stock = "|".join(paths.yaml_resource("stock_phrases.yaml")["courtesies"])
    for start, sentence in _own_sentences(text):
        found = re.match(rf"(?:{stock})(?=[.!]+$)", sentence, re.IGNORECASE) or _SOFTENER.search(sentence)
        if found and not _is_dictated(text, start + found.start(), start + found.end()):
            yield start + found.start(), start + found.end()


def _softened_command(text: str) -> Iterator[Change]:
    """The first sentence that is surely a command."""
    for start, sentence in _own_sentences(text):
        command = _COMMAND.match(sentence)
        is_command = command and (not command[1] or command[1].lower() in VERBS)
        if not is_command or not sentence.endswith((".", ":", "…")) or "please" in sentence.lower():
            continue
        end = start + len(sentence)
        before = text[:start]
        task = text[start].lower() + text[start + 1 : end]
        yield "Start with “Please”", f"{before}Please {task}{text[end:]}"
        if sentence.endswith(".") and not _FIRM.search(sentence[0].lower() + sentence[1:]):
            yield "Ask “Could you please …?”", f"{before}Could you please {task[:-1]}?{text[end:]}"
            yield "Say “I would be grateful if …”", f"{before}I would be grateful if you could {task}{text[end:]}"
        return


def _added_courtesies(text: str) -> Iterator[Change]:
    if text.lstrip().startswith(_NOT_PROSE) and not text.lstrip().startswith("{{"):
        return
    prose = prose_of(text)[0].lower()
    gap = " " if text[:1].isupper() and "\n" not in text.strip() else "\n\n"
    if not re.search(r"\b(?:hello|hi)\b", prose):
        yield "Add a greeting", f"Hello!{gap}{text}"
    if "sorry" not in prose:
        yield "Add an apology", f"Sorry to trouble you.{gap}{text}"
    if "thank" not in prose:
        # After material, a field or a colon, thanks would seem a part of what the model is to work on.
        last_line = text.rstrip().rpartition("\n")[2]
        is_closed = prose.rstrip().endswith((".", "?", "!")) and last_line.endswith((".", "?", "!"))
        if is_closed and "{{" not in last_line and not prose_of(f"{text}\n\nThanks")[0].endswith(" "):
            yield "Add thanks", f"{text.rstrip()}{gap}Thank you very much!"
        else:
            yield "Add thanks", f"Thank you for helping!{gap}{text}"


def _commands_for_requests(text: str) -> Iterator[Change]:
    for start, sentence in _own_sentences(text):
        request = _REQUEST.match(sentence)
        if request and request[1] in VERBS and sentence.endswith((".", "?", ":")):
            end = start + len(sentence)
            if _is_dictated(text, start, start + request.end()):
                continue
            task = text[start + request.end() : end]
            ending = "." if task.endswith("?") else task[-1]
            yield "Make the request a command", f"{text[:start]}{task[0].upper()}{task[1:-1]}{ending}{text[end:]}"
