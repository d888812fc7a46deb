"""An experiment file's text to a `Spec`, with each mistake in one plain sentence."""

import difflib
import re
from pathlib import Path

from pydantic import BaseModel, ValidationError

from workbench.datasets.formats.encodings import decode
from workbench.experiments.design.settings import Sample
from workbench.experiments.files.rakovan import RakovanFile
from workbench.experiments.files.spec import DatasetSpec, Spec, VariantSpec
from workbench.experiments.files.yaml_text import parse_yaml
from workbench.grading.accuracy import Grading
from workbench.grading.measure_kinds import kinds
from workbench.grading.rating import Judging
from workbench.providers import Model
from workbench.system import limits
from workbench.system.errors import UserError, os_reason
from workbench.system.text.phrases import shorten

_GROUPS: tuple[type[BaseModel], ...] = (Spec, DatasetSpec, VariantSpec, Model, Sample, Grading, Judging)


class SpecError(UserError):
    """An experiment file cannot be used as it is written."""


def read_text(path: Path, most_bytes: int = limits.EXPERIMENT_BYTES) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(most_bytes + 1)
    except OSError as error:
        raise SpecError(f"{path.name} could not be opened: {os_reason(error)}. Check {path}.") from error
    except ValueError as error:
        raise SpecError(f"{shorten(path.name)!r} is not a file's name. Check it.") from error
    if len(data) > most_bytes:
        raise SpecError(f"{path.name} is far past the limit for an experiment or a template. Check the name.")
    text, _ = decode(data, None, [])
    return text


def read_template(path: Path) -> str:
    return read_text(path, 4 * limits.TEMPLATE_BYTES)  # the limit is on UTF-8, and another encoding may take more


def parse_spec(path: Path, base_url: str | None = None) -> tuple[Spec, bool]:
    """Also says whether the file is one of Rakovan's. `base_url` is for the models that give no address."""
    document = parse_yaml(read_text(path), path.name)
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
    problem = min(
        error.errors(include_url=False, include_context=False, include_input=False),
        key=lambda found: found["type"] != "extra_forbidden",
    )
    steps = [f"entry {step + 1}" if isinstance(step, int) else f"“{shorten(step)}”" for step in problem["loc"]]
    place = " of ".join(reversed(steps))
    if problem["type"] == "extra_forbidden":
        groups: list[type[BaseModel]] = [*_GROUPS, *kinds().values()]
        keys: set[str] = set()
        for group in groups:
            keys.update(group.model_fields)
        near = difflib.get_close_matches(shorten(str(problem["loc"][-1])), keys - {problem["loc"][-1]}, n=1, cutoff=0.7)
        return f"{place} is an unknown key; " + (f"did you mean “{near[0]}”?" if near else "remove it.")
    if problem["type"] == "missing":
        return f"{place} is missing."
    if problem["type"] == "value_error":
        return (f"in {place}: " if place else "") + problem["msg"].removeprefix("Value error, ")
    if problem["type"] in {"model_type", "dict_type"}:
        return f"{place} should be a group of keys with values."
    return f"{place} {re.sub(r'^(Input|String|List) |, unable.*| after validation', '', problem['msg'])}."
