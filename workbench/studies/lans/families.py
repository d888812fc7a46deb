"""Families of wordings from the ladders that were built for one prompt."""

from workbench.ladders.ladder import NEUTRAL
from workbench.politeness import LEVELS
from workbench.prompts import Template
from workbench.store import Workspace


def ladder_families(workspace: Workspace) -> dict[str, list[Template]]:
    """For each such ladder and level: its wording, and the other candidates of the generations that led to it."""
    families = {}
    for entry in workspace.ladders.all():
        template = entry.body.template
        if template is None:
            continue
        [row] = workspace.ladders.cells(entry.id, 0, 1)
        texts = {level: [rung.text] for level, rung in enumerate(row.rungs) if rung.text}
        for brood in workspace.ladders.history(entry.id, 0):
            level = NEUTRAL + min(brood.number, 2) * (1 if brood.polite else -1)
            texts.setdefault(level, []).extend(text for text, _ in brood.candidates)
        for level, own in sorted(texts.items()):
            if len(set(own)) > 1:
                family = [template.model_copy(update={"user": text}) for text in dict.fromkeys(own)]
                families[f"{entry.name}, {LEVELS[level]}"] = family
    return families
