"""Items in each variant's wording."""

from collections.abc import Sequence
from typing import Any

from workbench.experiments.design import Variant
from workbench.experiments.plan import Plan
from workbench.prompts import Prompt, Renderer, TemplateError
from workbench.store import Workspace
from workbench.store.runs import WordedItem
from workbench.tasks import TASKS, Item, ItemMaker

_PREVIEWED = 200


class PromptWriter:
    def __init__(self, workspace: Workspace, renderer: Renderer, plan: Plan, maker: ItemMaker) -> None:
        self._renderer = renderer
        self._plan = plan
        self._text_fields = maker.text_fields
        used = {variant.ladder for variant in plan.variants if variant.ladder}
        self._ladders = {id: {(row.item, row.turn): row for row in workspace.ladders.cells(id)} for id in used}

    def word(self, items: Sequence[Item]) -> list[WordedItem]:
        by_variant = [self._rendered(variant, items) for variant in self._plan.variants]
        neutral = self._neutral(items)
        return [
            WordedItem(item, [own[index] for own in by_variant], neutral[index]) for index, item in enumerate(items)
        ]

    def _neutral(self, items: Sequence[Item]) -> list[list[str]]:
        """The baseline's template round the item's own words. The system message is shown once."""
        if not TASKS[self._plan.task].shows_neutral_wording:
            return [[] for _ in items]
        baseline = self._plan.shown_to_judge
        rendered = self._rendered(Variant(name=baseline.name, template=baseline.template), items)
        return [[first.text, *(prompt.user for prompt in later)] for first, *later in rendered]

    def _rendered(self, variant: Variant, items: Sequence[Item]) -> list[list[Prompt]]:
        """For each item, a prompt for each turn."""
        rows = [self._fields(variant, item, turn) for item in items for turn in range(1, len(item.turns) + 1)]
        try:
            prompts = iter(self._renderer.render(variant.template, rows))
        except TemplateError as error:
            raise TemplateError(f"{variant.name}: {error}") from error
        return [[next(prompts) for _ in item.turns] for item in items]

    def _fields(self, variant: Variant, item: Item, turn: int) -> dict[str, Any]:
        if variant.ladder and variant.level:
            text = self._ladders[variant.ladder][item.id, turn].text(variant.level, padded=variant.padded)
        elif len(item.turns) > 1:
            text = item.turns[turn - 1]
        else:
            return item.fields_for(variant.template)
        return item.fields | dict.fromkeys(self._text_fields, text)


def laddered_fields(workspace: Workspace, dataset: int, maker: ItemMaker, variant: Variant) -> list[dict[str, Any]]:
    """For a preview: the fields of the first items that have this variant's wording, with that wording in."""
    assert variant.ladder and variant.level
    texts = {
        row.item: row.text(variant.level, padded=variant.padded)
        for row in workspace.ladders.cells(variant.ladder, 0, _PREVIEWED)
        if row.turn == 1 and row.text(variant.level)
    }
    found = []
    for position, cells in enumerate(workspace.datasets.rows(dataset)):
        if text := texts.pop(maker.id_of(position, cells), None):
            found.append(maker.make("", cells).fields | dict.fromkeys(maker.text_fields, text))
        if not texts:
            break
    return found
