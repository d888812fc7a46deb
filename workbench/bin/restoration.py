"""Restores a line of the bin, together with whatever it needs that is in the bin too."""

from collections.abc import Sequence

from workbench.bin.parts import part_in
from workbench.experiments.design import designs
from workbench.store import Binned, Kind, Workspace
from workbench.studies.lans.survey import surveys
from workbench.studies.search import searches
from workbench.system.errors import UserError
from workbench.system.progress import Progress
from workbench.system.text.phrases import count, listing

_MOST_TOLD = 3


def restore(workspace: Workspace, binned: Binned, progress: Progress) -> str:
    """Gives what was done, in words."""
    said = [_plainly_restored(binned)]
    names = _restore_with_needs(workspace, binned.kind, binned.id)
    if binned.part is not None:
        restore_part(workspace, binned.part, binned.id, progress)
    elif names:
        own = names.pop(0)
        if own != binned.name:
            said = [f"Restored “{binned.name}” as “{own}”, since its name was taken."]
    if names:
        said.append(f"It needs {listing(f'“{name}”' for name in names)}, which came back with it.")
    if binned.kind is Kind.SURVEY and _bin_other_surveys(workspace, binned.id):
        said.append("A ladder has one survey, so its other one is now in the bin.")
    return " ".join(said)


def restore_all(workspace: Workspace, lines: Sequence[Binned], progress: Progress) -> str:
    """Gives what was done, in words. One that cannot be put back stays in the bin, and does not keep back the others.

    The latest to be deleted goes first, since each part was cut from what the earlier ones had left.
    """
    if len(lines) == 1:
        return restore(workspace, lines[0], progress)
    problems = []
    details = []
    for done, line in enumerate(sorted(lines, key=lambda line: -line.deleted)):
        progress.report("Restoring", done, len(lines))
        try:
            said = restore(workspace, line, progress)
        except UserError as error:
            progress.check()
            problems.append(f"“{line.name}” stays in the bin. {error}")
        else:
            if said != _plainly_restored(line):
                details.append(said)
    restored = f"Restored {count(len(lines) - len(problems), 'thing')}"
    if problems:
        raise UserError(" ".join([f"{restored} of {len(lines):,}.", *problems[:_MOST_TOLD]]))
    return " ".join([f"{restored}.", *details[:_MOST_TOLD]])


def _plainly_restored(binned: Binned) -> str:
    return f"Restored “{binned.name}”."


def restore_part(workspace: Workspace, id: int, owner: int, progress: Progress) -> None:
    """It stays in the bin if it cannot be put back."""
    part = part_in(workspace.bin.part(id))
    with workspace.connection.writing():
        workspace.bin.take_part(id)
        part.put_back(workspace, owner)
    part.finish(workspace, owner, progress)


def _restore_with_needs(workspace: Workspace, kind: Kind, id: int | None) -> list[str]:
    """Gives the names of all that came back, its own first."""
    if id is None or not workspace.bin.holds(kind, id):
        return []
    names = [workspace.bin.restore(kind, id)]
    for needed_kind, needed in _needs(workspace, kind, id):
        names += _restore_with_needs(workspace, needed_kind, needed)
    return names


def _needs(workspace: Workspace, kind: Kind, id: int) -> list[tuple[Kind, int | None]]:
    """A run needs nothing, and a design no prompt or model, since they hold copies of their own."""
    match kind:
        case Kind.EXPERIMENT:
            design = designs(workspace).get(id).body
            return [(Kind.DATASET, design.dataset), *((Kind.LADDER, variant.ladder) for variant in design.variants)]
        case Kind.SEARCH:
            search = searches(workspace).get(id).body
            return [(Kind.RUN, search.run)] if search.has_ended else [(Kind.DATASET, search.plan.source.id)]
        case Kind.LADDER:
            return [(Kind.DATASET, workspace.ladders.get(id).body.dataset)]
        case Kind.SURVEY:
            return [(Kind.LADDER, surveys(workspace).get(id).body.ladder)]
    return []


def _bin_other_surveys(workspace: Workspace, id: int) -> bool:
    ladder = surveys(workspace).get(id).body.ladder
    others = [entry for entry in surveys(workspace).all() if entry.body.ladder == ladder and entry.id != id]
    for entry in others:
        surveys(workspace).delete(entry.id)
    return bool(others)
