"""Rakovan's twelve experiments: each recommendation on each task."""

import functools
from typing import Any

from workbench.experiments.design import Design, Sample, Variant
from workbench.prompts import Template
from workbench.prompts.recipe import apply_to_family, recipes
from workbench.starters.ready_made import USUAL_SIZE, Starter
from workbench.system import paths


@functools.cache
def _study() -> Any:
    return paths.yaml_resource("rakovan.yaml")


def rakovan_starters(in_families: bool = False) -> list[Starter]:
    study = _study()
    starters = []
    for recommendation in study["recommendations"]:
        for key, task in study["tasks"].items():
            if key not in recommendation.get("only", [key]):
                continue
            ways = {"Baseline": "baseline", **recommendation["variants"]}
            design = Design(
                task=task["task"],
                wanted_set=key,
                variants=[Variant.of(name, _family(key, way, in_families)) for name, way in ways.items()],
                max_tokens=task["max_tokens"],
                sample=Sample(size=USUAL_SIZE),
            )
            starters.append(Starter(f"{recommendation['name']}: {task['name']}", recommendation["about"], design))
    return starters


@functools.cache
def _further_wordings() -> Any:
    return paths.yaml_resource("rakovan_wordings.yaml")


def _family(key: str, way: str, in_families: bool) -> list[Template]:
    """`way` is one of that task's wordings, or else a recipe for its baseline."""
    task = _study()["tasks"][key]
    if way not in task["wordings"]:
        return apply_to_family(_family(key, "baseline", in_families), [recipes()[way]])
    texts = [task["wordings"][way]]
    if in_families:
        texts += _further_wordings()[key].get(way, [])
    family = [Template(user=f"{text}\n\n{task['material']}") for text in texts]
    if in_families and way == "ungrammatical":
        family += _family(key, "errors", in_families)[1:]
    return family
