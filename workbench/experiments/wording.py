"""Items in each variant's wording."""

from collections.abc import Sequence
from typing import Any

from workbench.datasets import Item
from workbench.datasets.items import field_name
from workbench.experiments.design import Variant
from workbench.experiments.plan import Plan
from workbench.prompts import Prompt, Renderer, Template, TemplateError
from workbench.store import Workspace

Turns = list[Prompt]


class Wordings:
    def __init__(self, workspace: Workspace, renderer: Renderer, plan: Plan) -> None:
        self._renderer, self._plan = renderer, plan
        used = {variant.ladder for variant in plan.variants if variant.ladder}
        self._ladders = {id: {(cell.item, cell.turn): cell for cell in workspace.ladders.cells(id)} for id in used}
        # Every name under which a template may ask for the item's text.
        self._names = {"question", field_name(plan.source.roles.question or "question")} | (
            {"prompt"} if plan.task == "judge" else set()
        )

    def of(self, items: Sequence[Item]) -> list[list[Turns]]:
        """For each variant, for each item, a prompt for each turn."""
        return [self._rendered(variant, items) for variant in self._plan.variants]

    def neutral(self, items: Sequence[Item]) -> list[Turns]:
        """What the judge sees: the baseline's template, round the item's own words."""
        variants = self._plan.variants
        baseline = next((each for each in variants if each.name.casefold() == "neutral"), variants[0])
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
