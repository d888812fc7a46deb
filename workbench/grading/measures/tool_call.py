"""A check that the reply calls the right tool with the right arguments, or that it calls none."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError, field_validator

from workbench.chat import ToolCall
from workbench.chat.stored import load_tool_calls
from workbench.datasets.choices import nested
from workbench.datasets.roles.roles import RECORDED_TOOL_CALLS
from workbench.grading.case import Case
from workbench.grading.fields import check_field
from workbench.grading.measure import Demand, Equipment, MeasureError
from workbench.grading.readers.values import are_equal, as_text
from workbench.grading.scores import Score
from workbench.system.text.phrases import first_few, shorten

_COLUMN = re.compile(r"\{\{([^{}]*)\}\}")
_NO_TOOL = {"", "-", "none", "no tool", "null", "n/a", "[]"}  # as a sheet may say it


@dataclass(frozen=True, slots=True)
class _Expected:
    name: str
    arguments: dict[str, Any]


class RightTool(Demand):
    """A reply passes if it makes just the expected call. Arguments that the data does not give may be anything."""

    title = "Calls the right tool, or none"
    sees_tool_calls = True

    name: str = "Right tool"
    kind: str = "tool_call"
    tool: str = ""  # a name, {{ column }}, or nothing for none
    arguments: str = ""  # a column

    @field_validator("tool", "arguments", mode="before")
    @classmethod
    def _blank_if_null(cls, given: object) -> object:
        return "" if given is None else given

    @property
    def meaning(self) -> str:
        column = self._tool_column
        if not self.tool.strip():
            return "The reply calls no tool."
        if column == RECORDED_TOOL_CALLS:
            which = "the tools that the log called, or none if it called none"
        elif column:
            which = f"the tool that the column “{column}” names, or none if that is empty"
        else:
            which = f"the tool “{self.tool}” and no other"
        if self._arguments_column:
            return f"The reply calls {which}, with the arguments in “{self._arguments_column}”."
        return f"The reply calls {which}."

    @property
    def suggested_name(self) -> str:
        if self._tool_column:
            return "Right tool"
        return f"Calls {self.tool.strip() or 'no tool'}"

    @property
    def fields_read(self) -> list[str]:
        return [column for column in (self._tool_column, self._arguments_column) if column]

    @property
    def _tool_column(self) -> str:
        found = _COLUMN.fullmatch(self.tool.strip())
        return found[1].strip() if found else ""

    @property
    def _arguments_column(self) -> str:
        return self.arguments.strip("{} ") if self.tool.strip() else ""

    def check(self, fields: Collection[str]) -> None:
        for column in self.fields_read:
            check_field(column, fields)

    def check_equipment(self, equipment: Equipment) -> None:
        name = self.tool.strip()
        if equipment.items_have_tools:
            return
        if not equipment.tools:
            raise MeasureError("The model is offered no tool. Add one beside the prompts, under Tools and JSON.")
        if name and not self._tool_column and name.casefold() not in map(str.casefold, equipment.tools):
            raise MeasureError(f"No tool is named “{name}”. Choose {first_few(equipment.tools, 8, 'or')}.")

    def _check(self, case: Case, judgments: Sequence[str]) -> Score:
        expected = self._expected(case)
        if expected is None:
            return Score("unrated", None, "the data's cell cannot be read as a call or as a JSON object of arguments")
        calls = case.tool_calls
        called = f"called {_in_words(calls)}"
        if sorted(call.name.casefold() for call in calls) != sorted(call.name.casefold() for call in expected):
            names = first_few(call.name for call in expected)
            return self.score(False, f"{called}, but should call {f'just {names}' if names else 'none'}")
        mistake = _first_mistake(calls, expected)
        return self.score(not mistake, mistake or called)

    def _expected(self, case: Case) -> list[_Expected] | None:
        """None if a cell cannot be read."""
        fields = case.item.fields
        tool = (fields[self._tool_column] if self._tool_column else self.tool).strip()
        if not tool or (self._tool_column and tool.casefold() in _NO_TOOL):
            return []
        names = [tool]
        if tool.startswith("["):
            names = [call.name for call in _logged_calls(tool)]
        cell = fields[self._arguments_column].strip() if self._arguments_column else ""
        arguments = [nested(cell or "{}")] * len(names)
        if cell.startswith("["):
            arguments = [nested(call.arguments.strip() or "{}") for call in _logged_calls(cell)]
        if not names or len(arguments) != len(names) or not all(isinstance(given, dict) for given in arguments):
            return None
        return [_Expected(name, given) for name, given in zip(names, arguments, strict=True)]


def _logged_calls(cell: str) -> Sequence[ToolCall]:
    try:
        return load_tool_calls(cell)
    except ValidationError:
        return ()


def _in_words(calls: Sequence[ToolCall]) -> str:
    return first_few((shorten(as_text(call.text), 90) for call in calls), 3) or "no tool"


def _first_mistake(calls: Sequence[ToolCall], expected: Sequence[_Expected]) -> str:
    """The calls have the right names, and may come in any order."""
    left = list(calls)
    for wanted in expected:
        namesakes = [call for call in left if call.name.casefold() == wanted.name.casefold()]
        mistakes = [_mistake(call, wanted.arguments) for call in namesakes]
        if all(mistakes):
            return mistakes[0]
        left.remove(namesakes[mistakes.index("")])
    return ""


def _mistake(call: ToolCall, wanted: dict[str, Any]) -> str:
    given = nested(call.arguments.strip() or "{}")
    if not isinstance(given, dict):
        return f"called {call.name} with arguments that are not a JSON object"
    for name, value in wanted.items():
        if name not in given and value is not None:
            return f"called {call.name} without {name}, which should be “{_shown(value)}”"
        if name in given and not are_equal(given[name], value):
            return f"called {call.name} with {name} “{_shown(given[name])}”, which should be “{_shown(value)}”"
    return ""


def _shown(value: Any) -> str:
    return shorten(as_text(value), 60)
