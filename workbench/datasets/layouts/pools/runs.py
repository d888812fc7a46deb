"""Which files are runs of the same variants, and which of their replies are the very same."""

from collections import Counter
from collections.abc import Sequence

from workbench.datasets import TrialLayout
from workbench.datasets.layouts.results.result_file import ResultFile
from workbench.system.text.phrases import count, distinct_names, first_few

_DIGITS = 10  # of a number that every kind of file keeps


def drop_shared_replies(files: Sequence[ResultFile], layout: TrialLayout) -> list[str]:
    """A package's trials are its run's, and a run may have reused another's replies. Gives any notes."""
    columns = [*map(layout.column, ("variant", "model", "repeat", "turn")), "answered"]
    seen: set[tuple[str, ...]] = set()
    notes = []
    for file in files:
        seconds = [cell[:_DIGITS] for cell in file.cells("seconds")]
        marks = list(zip(*map(file.cells, columns), seconds, strict=True))
        own = [row for row, mark in zip(file.table.rows, marks, strict=True) if mark not in seen]
        came = {mark for mark in marks if all(mark[-2:])}  # our own exports tell when, and after how long
        if came and came <= seen:
            own = []
            notes.append(f"{file.path.name} has only replies that an earlier file has, so it counts once.")
        elif shared := len(marks) - len(own):
            notes.append(
                f"{file.path.name} shares {count(shared, 'reply', 'replies')} with an earlier file. Each counts once."
            )
        file.table.rows = own
        seen |= came
    return notes


def runs_of(files: Sequence[ResultFile], layout: TrialLayout) -> list[str]:
    """The name of each row's run. It is empty unless there are several, each with all the variants and models."""
    met = Counter[tuple[str, ...]]()
    numbers = []
    sources: dict[int, dict[str, None]] = {}
    for file, name in zip(files, distinct_names(file.path.name for file in files), strict=True):
        cells = zip(file.cells(layout.column("variant")), file.cells(layout.column("model")), strict=True)
        keys = [(file.task, *pair) for pair in cells]
        for key in keys:
            numbers.append(met[key])
            sources.setdefault(met[key], {})[name] = None
        met.update(set(keys))
    if len(sources) < 2 or len(set(met.values())) > 1:
        return []
    names = distinct_names(first_few(sources[number], 2) for number in range(len(sources)))
    return [names[number] for number in numbers]
