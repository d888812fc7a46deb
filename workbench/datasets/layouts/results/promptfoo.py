"""promptfoo's output as JSON or JSON Lines, with one result for each test, prompt and provider."""

import json
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel, ConfigDict, Field
from pydantic.alias_generators import to_camel

from workbench.datasets import Table
from workbench.datasets.formats.allowance import check_column_count
from workbench.datasets.formats.json_rows import cell_text
from workbench.datasets.layouts.file_layout import SourceFile, unpacked
from workbench.datasets.layouts.results.result_file import ResultFile, ResultLayout, ToolTrial
from workbench.system.text.phrases import unused_name

_PASS_RATE = "Pass rate"
_ASSERTION_FAILED = 1  # values of failureReason
_CALL_FAILED = 2
_VALUES_A_VARIABLE = 4  # it is copied into each result of its test, and into the name of the item
_RUNTIME_VARIABLES = ("__", "_conversation", "sessionId")


class _ResultPart(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, coerce_numbers_to_str=True)


class _Prompt(_ResultPart):
    raw: Any = None
    label: str | None = None
    display: str | None = None  # the label, in early releases


class _Provider(_ResultPart):
    id: str | None = None
    label: str | None = None


class _Response(_ResultPart):
    output: Any = None
    error: Any = None
    finish_reason: str | None = None


class _TestCase(_ResultPart):
    description: str | None = None
    vars: dict[str, Any] | None = None
    metadata: dict[str, Any] | None = None


class _Result(_ResultPart):
    test_idx: int | None = None
    prompt_idx: int = 0
    prompt: _Prompt = Field(default_factory=_Prompt)
    provider: _Provider | str = ""
    test_case: _TestCase = Field(default_factory=_TestCase)
    vars: dict[str, Any] | None = None
    response: _Response | None = None
    success: bool
    score: float | None = None
    named_scores: dict[str, Any] | None = None
    grading_result: Any = None
    error: Any = None  # a failed assertion's reason stands here too
    failure_reason: int | None = None

    @property
    def label(self) -> str:
        return self.prompt.label or self.prompt.display or f"Prompt {self.prompt_idx + 1}"

    @property
    def model(self) -> str:
        if isinstance(self.provider, str):
            return self.provider
        return self.provider.label or self.provider.id or ""

    @property
    def errored(self) -> bool:
        response = self.response or _Response()
        if self.failure_reason == _CALL_FAILED or response.error:
            return True
        if self.success or self.failure_reason == _ASSERTION_FAILED:
            return False
        return bool(self.error) and not self.grading_result and not response.output


@dataclass(frozen=True, slots=True)
class PromptfooTest:
    """What promptfoo calls a test is an item."""

    number: int
    description: str
    variables: Mapping[str, object]


@dataclass(frozen=True, slots=True)
class _Column:
    variant: str
    model: str


class Promptfoo(ResultLayout):
    """Its JSON document and its JSON Lines hold the same results."""

    labels_are_prompts = True
    scores_are_passes = True
    aliases = {"success": _PASS_RATE}

    def from_document(self, source: SourceFile, document: Mapping[str, Any]) -> ResultFile | None:
        summary = document.get("results")
        results = summary.get("results") if isinstance(summary, dict) else summary
        if not isinstance(results, list) or not results or not isinstance(results[0], dict):
            return None
        if "evalId" not in document and not _is_result(results[0]):
            return None
        source.check_entries(len(results))
        return self._read(source, [_Result.model_validate(result) for result in results])

    def from_table(self, source: SourceFile, table: Table) -> ResultFile | None:
        if not _is_result(table.columns):
            return None
        results = []
        for record in source.records_of(table):
            results.append(_Result.model_validate({name: unpacked(cell) for name, cell in record.items()}))
        return self._read(source, results)

    def _read(self, source: SourceFile, results: list[_Result]) -> ResultFile:
        results.sort(key=lambda result: (result.prompt_idx, result.test_idx or 0))  # they are written as they finish
        tests = _tests(results)
        source.allowance.check_values(_VALUES_A_VARIABLE * sum(len(test.variables) for test in tests))
        columns = _columns(results)
        trials = []
        for result, test, item in zip(results, tests, item_names(tests), strict=True):
            response = result.response or _Response()
            column = columns[result.prompt_idx, result.label, result.model]
            cells = {
                "variant": column.variant,
                "model": column.model,
                "prompt": result.prompt.raw,
                "response": response.output,
                "finish": response.finish_reason,
            }
            data = {"description": test.description, **(result.test_case.metadata or {}), **test.variables}
            scores = scores_of(result.success, result.score, result.named_scores or {})
            trials.append(ToolTrial(item, scores, cells, data=data, errored=result.errored))
        return self.file_of(source, trials)


def item_names(tests: Sequence[PromptfooTest]) -> list[str]:
    """By the variables that differ among the tests. A test's number changes with the order, and with each repeat."""
    values: dict[str, set[str]] = {}
    for test in tests:
        for name, value in test.variables.items():
            values.setdefault(name, set()).add(cell_text(value))
    telling = sorted(name for name in values if len(values[name]) > 1) or sorted(values)
    has_several = any(len(found) > 1 for found in values.values())
    names = []
    for test in tests:
        shown = {name: cell_text(test.variables[name]) for name in telling if name in test.variables}
        if shown and (has_several or not test.description):
            names.append(json.dumps(shown, ensure_ascii=False))
        else:
            names.append(test.description or f"test {test.number + 1}")
    return names


def scores_of(passed: bool, score: float | None, named: Mapping[str, object]) -> dict[str, object]:
    scores: dict[str, object] = {_PASS_RATE: int(passed), "Score": score}
    for name, value in named.items():
        is_taken = name.casefold() in {_PASS_RATE.casefold(), "score"}
        scores[f"{name} (metric)" if is_taken else name] = value
    return scores


def _is_result(fields: Container[str]) -> bool:
    has_own_field = any(name in fields for name in ("promptIdx", "testIdx", "namedScores", "gradingResult", "vars"))
    return has_own_field and "success" in fields and "prompt" in fields


def _tests(results: Sequence[_Result]) -> list[PromptfooTest]:
    """One for each result. Those with one number are one test, even if a hook changed its variables on the way."""
    first: dict[int, PromptfooTest] = {}
    tests = []
    for place, result in enumerate(results):
        number = place if result.test_idx is None else result.test_idx
        given = result.test_case.vars or result.vars or {}
        variables = {name: value for name, value in given.items() if not name.startswith(_RUNTIME_VARIABLES)}
        tests.append(first.setdefault(number, PromptfooTest(number, result.test_case.description or "", variables)))
    return tests


def _columns(results: Sequence[_Result]) -> dict[tuple[int, str, str], _Column]:
    """Two prompts may share a label, and two providers with different settings an id. Their results stay apart."""
    columns: dict[tuple[int, str, str], _Column] = {}
    prompts: dict[_Column, object] = {}
    for result in results:
        key = result.prompt_idx, result.label, result.model
        if key in columns:
            continue
        check_column_count(len(columns) + 1)
        column = _Column(result.label, result.model)
        if column in prompts and prompts[column] == result.prompt.raw:
            taken = {other.model for other in prompts if other.variant == column.variant}
            column = _Column(column.variant, unused_name(column.model, taken))
        elif column in prompts:
            taken = {other.variant for other in prompts if other.model == column.model}
            column = _Column(unused_name(column.variant, taken), column.model)
        columns[key] = column
        prompts[column] = result.prompt.raw
    return columns
