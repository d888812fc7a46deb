"""The choice among the workspace's datasets."""

from ui.widgets.inputs import Picker
from workbench.store import Workspace
from workbench.system import count


def offer_datasets(picker: Picker, workspace: Workspace, chosen: int | None, invitation: str) -> None:
    """The newest first. `invitation` stands in the picker while none is chosen."""
    choices: list[tuple[int | None, str]] = [] if workspace.datasets.find(chosen) else [(None, invitation)]
    for entry in reversed(workspace.datasets.all()):
        choices.append((entry.id, f"{entry.name} ({count(entry.body.rows, 'row')})"))
    picker.offer(choices)
    picker.put(chosen)
