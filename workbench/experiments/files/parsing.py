"""An experiment file's text to a `Spec`, with each mistake in one plain sentence."""

import difflib
import itertools
import re
from pathlib import Path
from typing import Any, ClassVar

import yaml
from pydantic import BaseModel, ValidationError

from workbench.datasets.decoding import decode
from workbench.experiments.files.rakovan import RakovanFile
from workbench.experiments.files.spec import DatasetSpec, Spec, VariantSpec
from workbench.experiments.settings import Sample
from workbench.grading.accuracy import Grading
from workbench.grading.kinds import kinds
from workbench.grading.rating import Judging
from workbench.providers import Model
from workbench.system.errors import UserError, os_reason

_LARGEST_FILE = 10_000_000
_MOST_VALUES = 1_000_000
_CHARACTERS_A_VALUE = 100  # a long text counts as several values
_GROUPS: tuple[type[BaseModel], ...] = (Spec, DatasetSpec, VariantSpec, Model, Sample, Grading, Judging)


class SpecError(UserError):
    pass


class _Loader(yaml.SafeLoader):
    """Leaves words as they are typed, so that a variant named No or a column named 007 keeps its name."""

    yaml_implicit_resolvers: ClassVar[dict[Any, Any]] = {  # type: ignore[misc]
        start: [(tag, pattern) for tag, pattern in resolvers if tag.endswith((":null", ":merge"))]
        for start, resolvers in yaml.SafeLoader.yaml_implicit_resolvers.items()
    }

    def construct_document(self, node: yaml.Node) -> Any:
        if _expanded_size(node, {}) > _MOST_VALUES:
            raise SpecError(
                f"The file's aliases expand past the limit of {_MOST_VALUES:,} values. Write it with fewer aliases."
            )
        return super().construct_document(node)

    def construct_mapping(self, node: Any, deep: bool = False) -> Any:
        seen = set()
        for key, _ in node.value:
            if not isinstance(key, yaml.ScalarNode):
                continue
            if key.value in seen:
                raise yaml.MarkedYAMLError(problem=f"“{key.value}” is given twice", problem_mark=key.start_mark)
            seen.add(key.value)
        return super().construct_mapping(node, deep)


def _expanded_size(node: yaml.Node, known: dict[int, int]) -> int:
    """The number of values with every alias written out. Each node is visited once."""
    if isinstance(node, yaml.ScalarNode):
        return 1 + len(node.value) // _CHARACTERS_A_VALUE
    if id(node) not in known:
        known[id(node)] = _MOST_VALUES  # for a node that holds itself
        parts = itertools.chain.from_iterable(node.value) if isinstance(node, yaml.MappingNode) else node.value
        known[id(node)] = min(1 + sum(_expanded_size(part, known) for part in parts), _MOST_VALUES + 1)
    return known[id(node)]


def read_text(path: Path) -> str:
    try:
        if path.stat().st_size > _LARGEST_FILE:
            raise SpecError(f"{path.name} is far too large to be an experiment or a template. Check the name.")
        text, _ = decode(path.read_bytes(), None, [])
    except OSError as error:
        raise SpecError(f"{path.name} could not be opened: {os_reason(error)}. Check {path}.") from error
    return text.replace("\r\n", "\n").replace("\r", "\n")


def parse_spec(path: Path, base_url: str | None = None) -> tuple[Spec, bool]:
    """Also says whether the file is one of Rakovan's. `base_url` is for the models that give no address."""
    try:
        document = yaml.load(read_text(path), _Loader)
    except (yaml.YAMLError, RecursionError, ValueError) as error:
        mark, problem = getattr(error, "problem_mark", None), getattr(error, "problem", None) or "it is not YAML"
        advice = "put quotes round text that starts with {{" if "unhashable" in problem else "check indents and quotes"
        raise SpecError(f"{path.name}{f', line {mark.line + 1}' if mark else ''}: {problem}; {advice}.") from error
    if not isinstance(document, dict):
        raise SpecError(f"{path.name} is not an experiment file: it should list a dataset, variants and models.")
    his = "task_type" in document or "experiment_type" in document
    given = {key: value for key, value in document.items() if value is not None or key not in Spec.model_fields}
    if base_url and not his:
        listed = given.get("models")
        for model in [*(listed if isinstance(listed, list) else []), given.get("judge")]:
            if isinstance(model, dict) and not model.get("base_url"):
                model["base_url"] = base_url
    try:
        return RakovanFile.model_validate(given).as_spec() if his else Spec.model_validate(given), his
    except ValidationError as error:
        raise SpecError(f"{path.name}: {explain(error)}") from error


def explain(error: ValidationError) -> str:
    # A misspelt key also shows as a missing one, and the spelling is the more useful to hear of.
    problem = min(error.errors(), key=lambda each: each["type"] != "extra_forbidden")
    steps = [f"entry {step + 1}" if isinstance(step, int) else f"“{step}”" for step in problem["loc"]]
    place = " of ".join(reversed(steps))
    if problem["type"] == "extra_forbidden":
        groups: list[type[BaseModel]] = [*_GROUPS, *kinds().values()]
        keys = {key for group in groups for key in group.model_fields}
        near = difflib.get_close_matches(str(problem["loc"][-1]), keys - {problem["loc"][-1]}, n=1, cutoff=0.7)
        return f"{place} is an unknown key; " + (f"did you mean “{near[0]}”?" if near else "remove it.")
    if problem["type"] == "missing":
        return f"{place} is missing."
    if problem["type"] == "value_error":
        return (f"in {place}: " if place else "") + problem["msg"].removeprefix("Value error, ")
    if problem["type"] in {"model_type", "dict_type"}:
        return f"{place} should be a group of keys with values."
    return f"{place} {re.sub(r'^(Input|String|List) |, unable.*| after validation', '', problem['msg'])}."
