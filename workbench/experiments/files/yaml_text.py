"""YAML as people type it and programs write it, read within limits."""

import itertools
import re
from typing import Any, ClassVar

import yaml
from yaml.composer import Composer

from workbench.system import limits
from workbench.system.errors import UserError
from workbench.system.text.json_text import whole_characters
from workbench.system.text.phrases import shorten

_CHARACTERS_A_VALUE = 100  # a long text counts as several values
_LONGEST_NUMBER = 100  # characters
_TAG_PREFIX = "tag:yaml.org,2002:"
_KNOWN_TAGS = {_TAG_PREFIX + name for name in ("str", "int", "float", "bool", "null", "seq", "map")}
_SCHEMA_KEYS = {"schema", "reply_schema", "parameters", "input_schema"}
_JSON_VALUES = {
    "bool": re.compile(r"true|false|True|False"),
    "int": re.compile(r"-?(?:0|[1-9][0-9]*)"),
    "float": re.compile(r"-?[0-9]+\.[0-9]+(?:[eE][-+]?[0-9]+)?|-?[0-9][eE][-+][0-9]+"),
}

# libyaml refuses an emoji that is written as two escapes, as JSON does. So U+FDD0, which is no character, is put
# into each such escape. It comes out as that sign where the escape was one, and as four letters where it was text.
_ESCAPED_HALF = re.compile(r"(?<=\\u)(?=[dD][89a-fA-F][0-9a-fA-F]{2})")
_MARKED_HALF = re.compile("\ufdd0([dD][89a-fA-F][0-9a-fA-F]{2})")
_MARK = "FDD0"


def parse_yaml(text: str, name: str) -> Any:
    """`name` is the file's, for messages."""
    try:
        return yaml.load(_ESCAPED_HALF.sub(_MARK, text), _Loader)
    except _TooManyValues as error:
        raise UserError(f"{name}: {error}") from error
    except RecursionError:
        raise UserError(f"{name}: its values are nested too deeply; check indents and brackets.") from None
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        place = f"{name}, line {mark.line + 1}" if mark else name
        problem = getattr(error, "problem", None) or "it is not YAML"
        advice = getattr(error, "note", None) or "check indents and quotes"
        if "unhashable" in problem:
            advice = "put quotes round text that starts with {{"
        raise UserError(f"{place}: {problem}; {advice}.") from error


class _TooManyValues(Exception):
    pass


class _Loader(Composer, yaml.CSafeLoader):
    """Leaves words as they are typed, so that a variant named No or a column named 007 keeps its name.

    The native parser reads the text. The values are put together in Python, where they can be counted as they come.
    """

    yaml_implicit_resolvers: ClassVar[dict[Any, Any]] = {  # type: ignore[misc]
        start: [(tag, pattern) for tag, pattern in resolvers if tag.endswith((":null", ":merge"))]
        for start, resolvers in yaml.SafeLoader.yaml_implicit_resolvers.items()
    }

    def __init__(self, text: str) -> None:
        yaml.CSafeLoader.__init__(self, text)
        Composer.__init__(self)
        self._values = 0

    def compose_node(self, parent: Any, index: Any) -> Any:
        self._values += 1
        if self._values > limits.EXPERIMENT_VALUES:
            raise _TooManyValues(
                f"it has more than the limit of {limits.EXPERIMENT_VALUES:,} values. Keep data in a file of its own."
            )
        return super().compose_node(parent, index)

    def construct_document(self, node: yaml.Node) -> Any:
        if _expanded_size(node, {}) > limits.EXPERIMENT_VALUES_EXPANDED:
            raise _TooManyValues(
                f"its aliases expand past the limit of {limits.EXPERIMENT_VALUES_EXPANDED:,} values. "
                "Write it with fewer aliases."
            )
        return super().construct_document(node)

    def construct_object(self, node: Any, deep: bool = False) -> Any:
        is_number = node.tag.endswith((":int", ":float"))
        if node.tag not in _KNOWN_TAGS or (is_number and len(node.value) > _LONGEST_NUMBER):
            raise _unfit_tag(node)
        try:
            return super().construct_object(node, deep)
        except (LookupError, ValueError) as error:
            raise _unfit_tag(node) from error

    def construct_scalar(self, node: Any) -> Any:
        text = str(super().construct_scalar(node)).replace(rf"\u{_MARK}", r"\u")
        return whole_characters(_MARKED_HALF.sub(lambda half: chr(int(half[1], 16)), text))

    def construct_mapping(self, node: Any, deep: bool = False) -> Any:
        if not isinstance(node, yaml.MappingNode):
            raise _unfit_tag(node)
        seen = set()
        for key, value in node.value:
            if not isinstance(key, yaml.ScalarNode):
                continue
            if key.value in seen:
                problem = f"“{shorten(key.value)}” is given twice"
                raise yaml.MarkedYAMLError(problem=problem, problem_mark=key.start_mark)
            seen.add(key.value)
            if key.value in _SCHEMA_KEYS and isinstance(value, yaml.MappingNode):
                _type_as_json(value)
        return super().construct_mapping(node, deep)


def _type_as_json(node: yaml.Node) -> None:
    """A schema is sent as JSON, so its numbers and its true and false must not stay words."""
    if isinstance(node, yaml.MappingNode):
        for _, value in node.value:
            _type_as_json(value)
    elif isinstance(node, yaml.SequenceNode):
        for entry in node.value:
            _type_as_json(entry)
    elif isinstance(node, yaml.ScalarNode) and not node.style:
        for kind, pattern in _JSON_VALUES.items():
            if pattern.fullmatch(node.value):
                node.tag = _TAG_PREFIX + kind


def _unfit_tag(node: yaml.Node) -> yaml.YAMLError:
    tag = shorten(node.tag.replace(_TAG_PREFIX, "!!"))
    return yaml.MarkedYAMLError(
        problem=f"the tag {tag} does not fit here",
        problem_mark=node.start_mark,
        note="remove the tag, or put quotes round the text",
    )


def _expanded_size(node: yaml.Node, known: dict[int, int]) -> int:
    """The number of values with every alias written out. Each node is visited once."""
    most = limits.EXPERIMENT_VALUES_EXPANDED
    if isinstance(node, yaml.ScalarNode):
        return 1 + len(node.value) // _CHARACTERS_A_VALUE
    if id(node) not in known:
        known[id(node)] = most  # for a node that holds itself
        parts = itertools.chain.from_iterable(node.value) if isinstance(node, yaml.MappingNode) else node.value
        known[id(node)] = min(1 + sum(_expanded_size(part, known) for part in parts), most + 1)
    return known[id(node)]
