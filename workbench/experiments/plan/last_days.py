"""When a run's models shut down. What was told at the launch is kept, so that nobody need be asked again."""

from collections.abc import Iterable, Mapping
from datetime import date

from workbench.providers import Model
from workbench.providers.retirement import Retirements, Retiring
from workbench.system.records import Record


class LastDay(Record):
    """When a model shuts down, as its provider told at a launch."""

    day: date
    successors: list[str]


def last_days_told(models: Iterable[Model], retirements: Retirements) -> dict[str, LastDay]:
    """By label, as far as the providers have been asked, for a run to keep."""
    told = {}
    for model in models:
        retiring = retirements.as_last_told(model)
        if retiring and retiring.ends:
            told[model.label] = LastDay(day=retiring.ends, successors=retiring.others)
    return told


def retirement_of(model: Model, told: Mapping[str, LastDay]) -> Retiring | None:
    """If it has a last day, by what was told at the launch or else by its preset."""
    last = told.get(model.label)
    return Retiring(model, last.day, last.successors) if last else Retirements().as_last_told(model)


def days_of(models: Iterable[Model], told: Mapping[str, LastDay]) -> dict[str, date]:
    """By label, for the models that have one."""
    days = {}
    for model in models:
        retiring = retirement_of(model, told)
        if retiring and retiring.ends:
            days[model.label] = retiring.ends
    return days
