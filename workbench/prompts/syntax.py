"""What can be told about a template without running it."""

import difflib
import re
from collections.abc import Collection
from dataclasses import dataclass

import jinja2
from jinja2 import nodes

from workbench.prompts.template import RAKOVAN_FIELDS, Dialect
from workbench.system import limits

# A tag that is left open runs to the end, which also keeps the search linear.
TAG = re.compile(r"\{\{.*?(?:\}\}|\Z)|\{%.*?(?:%\}|\Z)|\{#.*?(?:#\}|\Z)", re.DOTALL)
FIELD = re.compile(r"\{\{\s*(\w+)\s*\}\}")  # a tag that only names one
_RAW_OR_TAG = re.compile(rf"(?P<raw>\{{%-?\s*raw\b.*?(?:\bendraw\b|\Z))|{TAG.pattern}", re.DOTALL)
_STRING_OR_NAME = re.compile(r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\.?\w+""")
_ENVIRONMENT = jinja2.Environment()
_BUILT_IN = {*_ENVIRONMENT.globals, "loop", "caller", "varargs", "kwargs"}
_PLAIN_ERRORS = {
    r"end of print statement', got '(?!end of)": "A field's name is one word with no spaces, as in {{ question }}.",
    r"end of print statement|unexpected '\}'": "A field must be closed with two braces, as in {{ question }}.",
    r"end of comment": "A comment that starts with {# must end with #}.",
    r"looking for the following tags: .*?'(end\w+)'": r"A block is left open. Close it with {% \1 %}.",
    r"unknown tag '(\w+)'": r"“\1” is not a known instruction here. Check its spelling.",
}


@dataclass(frozen=True, slots=True)
class Problem:
    """A mistake in a template, with its place and perhaps its cure."""

    line: int
    text: str
    start: int = 0
    end: int = 0
    suggestion: str | None = None  # what could take the place of the stretch

    def __str__(self) -> str:
        return f"Line {self.line}: {self.text}"


@dataclass(frozen=True, slots=True)
class Wording:
    """A template's own words. `origins` gives each character's place in the template."""

    text: str
    origins: list[int]


def wording_of(source: str) -> Wording:
    return _closed_up(TAG.sub(lambda tag: " " * len(tag[0]), source))


def scored_wording(source: str) -> Wording:
    """With an ellipsis for each field, so that a scorer sees where the material goes. Empty if it has no words."""
    if not wording_of(source).text:
        return Wording("", [])
    return _closed_up(TAG.sub(lambda tag: ("…" if tag[0].startswith("{{") else "").ljust(len(tag[0])), source))


def _closed_up(blanked: str) -> Wording:
    characters: list[str] = []
    origins: list[int] = []
    for word in re.finditer(r"(\S+)(\s*)", blanked):
        gap = "\n" * min(2, word[2].count("\n")) or " " * min(1, len(word[2]))
        characters += word[1] + gap
        origins += range(word.start(), word.end(1) + len(gap))
    return Wording("".join(characters).rstrip(), origins)


def fields_used(source: str) -> set[str]:
    """Empty for a template that does not parse."""
    try:
        return _free_names(_ENVIRONMENT.parse(source))
    except (jinja2.TemplateSyntaxError, RecursionError, ValueError, SyntaxError):
        return set()


def with_field_renamed(source: str, old: str, new: str) -> str:
    """The template's own words, and those that it quotes inside a tag, stay."""

    def in_tag(tag: re.Match[str]) -> str:
        if tag["raw"]:
            return tag[0]
        return _STRING_OR_NAME.sub(lambda word: new if word[0] == old else word[0], tag[0])

    if old not in source or old not in fields_used(source):
        return source
    return _RAW_OR_TAG.sub(in_tag, source)


def check(
    source: str, fields: Collection[str] | None = None, target: str | None = None, dialect: Dialect = "jinja"
) -> list[Problem]:
    """With `fields`, names that are not among them count as problems too."""
    if len(source.encode(errors="replace")) > limits.TEMPLATE_BYTES:
        return [Problem(1, f"The template is above the limit of {limits.TEMPLATE_BYTES // 1000} KB. Shorten it.")]
    try:
        used = _free_names(_ENVIRONMENT.parse(source))
    except jinja2.TemplateSyntaxError as error:
        return [_syntax_problem(source, error)]
    except RecursionError:
        return [Problem(1, "The template is nested too deeply. Simplify it.")]
    except (ValueError, SyntaxError):  # Jinja2 lets Python convert its numbers
        return [Problem(1, "The template has a number that is too long, or has unusual digits. Put it in quotes.")]
    if fields is None:
        return []
    unknown = used - set(fields) - set(RAKOVAN_FIELDS if dialect == "rakovan" else ())
    problems: list[Problem] = []
    for tag in TAG.finditer(source):
        for name in re.finditer(r"(?<![\w.])\w+", tag[0]):
            if name[0] in unknown and not tag[0].startswith("{#") and len(problems) < 20:
                problems.append(_unknown_field(source, tag.start() + name.start(), name[0], fields, target))
    return problems


def _free_names(tree: nodes.Template) -> set[str]:
    # jinja2.meta would compile the template, and compiling evaluates constants such as 9**9**9.
    names = list(tree.find_all(nodes.Name))
    bound = {name.name for name in names if name.ctx != "load"} | {macro.name for macro in tree.find_all(nodes.Macro)}
    return {name.name for name in names} - bound - _BUILT_IN


def _syntax_problem(source: str, error: jinja2.TemplateSyntaxError) -> Problem:
    message = error.message or ""
    plain = next(
        (found.expand(text) for pattern, text in _PLAIN_ERRORS.items() if (found := re.search(pattern, message))),
        f"The text between the braces cannot be read ({message.rstrip('.')}).",
    )
    lines = source.split("\n")
    number = min(error.lineno, len(lines))
    start = sum(len(line) + 1 for line in lines[: number - 1])
    return Problem(number, plain, start, start + len(lines[number - 1]))


def _unknown_field(source: str, start: int, name: str, fields: Collection[str], target: str | None) -> Problem:
    line, end = source.count("\n", 0, start) + 1, start + len(name)
    if name == target:
        return Problem(line, f"“{name}” holds the right answers, so a prompt cannot use it.", start, end)
    if name == "prompt" and "question" in fields:
        advice = "“prompt” is no longer a name for the item's text. Write “question” in its place."
        return Problem(line, advice, start, end, "question")
    if name == "documents":
        return Problem(line, "No document is attached yet. Attach one, or delete this field.", start, end)
    spellings = {field.casefold(): field for field in fields}
    close = difflib.get_close_matches(name.casefold(), spellings, n=1, cutoff=0.5)
    nearest = spellings[close[0]] if close else None
    advice = f"Did you mean “{nearest}”?" if nearest else "Insert one of its fields, or give this one a value."
    return Problem(line, f"The data has no field “{name}”. {advice}", start, end, nearest)
