"""Items in each variant's wording."""

from collections.abc import Sequence
from typing import Any

from workbench.datasets import Item, ItemMaker, Roles, Task
from workbench.datasets.items import field_name
from workbench.experiments.design import Variant
from workbench.experiments.plan import Plan
from workbench.prompts import Prompt, Renderer, Template, TemplateError
from workbench.store import Dataset, Entry, Workspace

Turns = list[Prompt]
_PREVIEWED = 200


class PromptWriter:
    def __init__(self, workspace: Workspace, renderer: Renderer, plan: Plan) -> None:
        self._renderer, self._plan = renderer, plan
        used = {variant.ladder for variant in plan.variants if variant.ladder}
        self._ladders = {id: {(cell.item, cell.turn): cell for cell in workspace.ladders.cells(id)} for id in used}
        self._names = _text_names(plan.source.roles, plan.task)

    def of(self, items: Sequence[Item]) -> list[list[Turns]]:
        """For each variant, for each item, a prompt for each turn."""
        return [self._rendered(variant, items) for variant in self._plan.variants]

    def neutral(self, items: Sequence[Item]) -> list[Turns]:
        """What the judge sees: the baseline's template, round the item's own words."""
        baseline = self._plan.shown_to_judge
        return self._rendered(Variant(name=baseline.name, template=baseline.template), items)

    def _rendered(self, variant: Variant, items: Sequence[Item]) -> list[Turns]:
        rows = [self._fields(variant, item, turn) for item in items for turn in range(1, len(item.turns) + 1)]
        prompts = iter(self._render(variant.name, variant.template, rows))
        return [[next(prompts) for _ in item.turns] for item in items]

    def _fields(self, variant: Variant, item: Item, turn: int) -> dict[str, Any]:
        if variant.ladder and variant.level:
            text = self._ladders[variant.ladder][item.id, turn].text(variant.level, padded=variant.padded)
        elif self._plan.task == "judge":
            return item.fields | dict.fromkeys(("question", "prompt"), item.turns[turn - 1])
        else:
            return item.fields
        return item.fields | dict.fromkeys(self._names, text)

    def _render(self, name: str, template: Template, rows: list[dict[str, Any]]) -> list[Prompt]:
        try:
            return self._renderer.render(template, rows)
        except TemplateError as error:
            raise TemplateError(f"{name}: {error}") from error


def laddered_fields(
    workspace: Workspace, entry: Entry[Dataset], task: Task, maker: ItemMaker, variant: Variant
) -> list[dict[str, Any]]:
    """For a preview: the fields of the first items that have this variant's wording, with that wording in."""
    assert variant.ladder and variant.level
    cells = workspace.ladders.cells(variant.ladder, 0, _PREVIEWED)
    texts = {
        cell.item: cell.text(variant.level, padded=variant.padded)
        for cell in cells
        if cell.turn == 1 and cell.text(variant.level)
    }
    names, found = _text_names(entry.body.roles, task), []
    for position, row in enumerate(workspace.datasets.rows(entry.id)):
        if text := texts.pop(maker.id_of(position, row), None):
            found.append(maker.make("", row).fields | dict.fromkeys(names, text))
        if not texts:
            break
    return found


def _text_names(roles: Roles, task: Task) -> set[str]:
    """Every name under which a template may ask for the item's text."""
    return {"question", field_name(roles.question or "question")} | ({"prompt"} if task == "judge" else set())
