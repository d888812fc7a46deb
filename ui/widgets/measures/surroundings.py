"""What a measure that is being edited must fit."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from workbench.grading import Equipment


class Surroundings(NamedTuple):
    """The data, the other measures, and the documents and tools of an experiment."""

    columns: Sequence[str]  # to offer
    fields: Collection[str]  # all that it may name
    other_names: Collection[str]  # of the other measures
    equipment: Equipment
    is_an_audit: bool = False  # the variants stand for people
