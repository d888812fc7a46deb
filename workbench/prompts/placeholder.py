"""Placeholders as people write them in a prompt, such as {customer_name} or [TICKET], and pasted text as a template."""

import difflib
import json
import re
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, replace

from workbench.prompts.syntax import TAG

_NAME = r"[^\W\d]\w{0,40}(?:[ .'’-]\w{1,40}){0,4}"
_PLACEHOLDER = re.compile(
    rf"""
      \{{\{{\ ?(?P<doubled>{_NAME})\ ?\}}\}}
    | \$\{{(?P<shell>{_NAME})(?::[^{{}}\n]{{0,200}})?\}}
    | (?<![\w\\}}^])\{{(?P<braced>{_NAME})\}}
    | (?<![\w$\\])\$(?P<dollar>[^\W\d]\w{{1,40}})(?![\w$])
    | (?<![\w\]\\])\[{{1,2}}(?P<square>{_NAME})\]{{1,2}}(?![(\[\]]|:\ ?https?:)
    | (?<![\w<])<{{1,2}}(?P<angled>{_NAME})>{{1,2}}
    """,
    re.VERBOSE,
)
_LONE_NAME = re.compile(rf"\{{\{{\s*({_NAME})\s*\}}\}}")
_ORDINARY = {"sic", "br", "hr", "li", "img", "yes", "no", "tie", "usd", "true", "false", "null"}
_CODE = re.compile(r"```.*?(?:```|\Z)|`[^`\n]+`", re.DOTALL)
_JSON_OPENING = re.compile(r'\{\s*"')
_MOST_JSON = 200  # openings that are tried, which keeps the time linear
_JINJA_OPENING = re.compile(r"\{(?=[{%#])|\{\Z")
_ESCAPED_BRACE = '{{ "{" }}'


@dataclass(frozen=True, slots=True)
class Placeholder:
    """A name that stands for something else, with its place in the text."""

    text: str  # as it is written
    name: str
    start: int
    end: int


def placeholders(text: str) -> list[Placeholder]:
    """Literal JSON, paired tags and Markdown links hold none. In code and in JSON, only braces make one."""
    literal = [found.span() for found in _CODE.finditer(text)] + _json_spans(text)
    found = []
    for match in _PLACEHOLDER.finditer(text):
        form = match.lastgroup or ""
        name = match[form]
        if form in {"dollar", "square", "angled"}:
            is_closed = f"</{name.split()[0]}" in text or f"[/{name}]" in text
            in_literal = any(start <= match.start() < end for start, end in literal)
            if len(name) < 2 or name.lower() in _ORDINARY or is_closed or in_literal:
                continue
        found.append(Placeholder(match[0], name, *match.span()))
    return found


def unfilled_in(template: str) -> list[Placeholder]:
    """Those that a template would send as they stand, with their places in it."""
    sent = ""
    places: list[int] = []  # in the template, of each character that is sent
    done = 0
    for tag in TAG.finditer(template):
        sent += template[done : tag.start()] + ("{" if tag[0] == _ESCAPED_BRACE else " " * len(tag[0]))
        places += range(done, tag.start() + 1 if tag[0] == _ESCAPED_BRACE else tag.end())
        done = tag.end()
    sent += template[done:]
    places += range(done, len(template) + 1)
    return [replace(found, start=places[found.start], end=places[found.end]) for found in placeholders(sent)]


def lone_names_in(template: str) -> list[Placeholder]:
    """The tags that hold nothing but a name, such as {{ company }} or {{Company name}}."""
    found = []
    for tag in TAG.finditer(template):
        if lone := _LONE_NAME.fullmatch(tag[0]):
            found.append(Placeholder(tag[0], lone[1], *tag.span()))
    return found


def filled_in(template: str, source_for: Callable[[Placeholder], str | None]) -> str:
    """With each unfilled placeholder replaced by the piece of template that `source_for` gives, if it gives one."""
    for placeholder in reversed(unfilled_in(template)):
        source = source_for(placeholder)
        if source is not None:
            template = template[: placeholder.start] + source + template[placeholder.end :]
    return template


def with_tags_restored(template: str, as_text: Collection[str]) -> str:
    """A placeholder such as {{company}}, which `as_template` escaped, stands as it was written."""

    def restored(placeholder: Placeholder) -> str | None:
        is_a_tag = placeholder.text.startswith("{{") and placeholder.name.isidentifier()
        return placeholder.text if is_a_tag and placeholder.text not in as_text else None

    return filled_in(template, restored)


def is_named(placeholder: Placeholder, name: str) -> bool:
    return plain_name(placeholder.name) == plain_name(name)


def column_for(placeholder: Placeholder, columns: Iterable[str]) -> str | None:
    """The column whose name is the placeholder's, or very nearly."""
    spellings = {plain_name(column): column for column in columns}
    close = difflib.get_close_matches(plain_name(placeholder.name), spellings, n=1, cutoff=0.85)
    return spellings[close[0]] if close else None


def as_template(text: str, fields: Mapping[str, str]) -> str:
    """A template that gives exactly this text, but for the placeholders in `fields`, which become those fields."""
    parts = []
    done = 0
    for placeholder in placeholders(text):
        if placeholder.text in fields:
            parts.append(_escaped(text[done : placeholder.start]))
            parts.append(f"{{{{ {fields[placeholder.text]} }}}}")
            done = placeholder.end
    return "".join([*parts, _escaped(text[done:])])


def as_sent(template: str) -> str:
    """With its fields left in, and each brace that `as_template` escaped as itself."""
    return template.replace(_ESCAPED_BRACE, "{")


def _escaped(text: str) -> str:
    return _JINJA_OPENING.sub(_ESCAPED_BRACE, text)


def plain_name(name: str) -> str:
    """What is left of it in every spelling."""
    return re.sub(r"[\W_]|^(?:insert|your|the)\b|\bhere$", "", name.casefold())


def _json_spans(text: str) -> list[tuple[int, int]]:
    spans = []
    for _, opening in zip(range(_MOST_JSON), _JSON_OPENING.finditer(text), strict=False):
        try:
            end = json.JSONDecoder().raw_decode(text, opening.start())[1]
        except (ValueError, RecursionError):  # a sketch of JSON, such as {"name": <name>}
            end = text.find("}", opening.start())
        spans.append((opening.start(), end))
    return spans
