"""Items in each variant's wording."""

from collections.abc import Callable, Sequence
from typing import Any

from workbench.chat import Conversation
from workbench.chat.partner_messages import PLACE
from workbench.experiments.design import DOCUMENTS, Variant, text_of
from workbench.experiments.plan.plan import Plan
from workbench.experiments.plan.rotation import deal
from workbench.experiments.plan.usable_items import UsableItems
from workbench.prompts import Renderer, Template, TemplateError, fields_used
from workbench.store import Workspace
from workbench.store.runs import WordedItem
from workbench.store.runs.placements import Placement
from workbench.tasks import TASKS, Item, ItemMaker

_PREVIEWED = 200

OwnWording = Callable[[int, int], Template]  # by a variant's number and an item's place among the usable ones


class PromptWriter:
    """Fills each variant's wordings in for a plan's items."""

    def __init__(
        self,
        workspace: Workspace,
        renderer: Renderer,
        plan: Plan,
        usable: UsableItems,
        order: Sequence[int],
        *,
        wording: OwnWording | None = None,
    ) -> None:
        """`order` has the places among the usable items of all that the run asks, as they are dealt to wordings.

        `wording` takes the place of the variants' own, where each item has a different one.
        """
        self._own_wording = wording
        self._renderer = renderer
        self._plan = plan
        self._usable = usable
        self._seats = deal(order, usable.clusters, plan.blocks)
        self._text_fields = usable.maker.text_fields
        self._documents = text_of(workspace, plan.documents)
        used = {variant.ladder for variant in plan.variants if variant.ladder}
        self._ladders = {id: {(row.item, row.turn): row for row in workspace.ladders.cells(id)} for id in used}

    @property
    def shared_characters(self) -> int:
        """That one item's prompts may carry besides its own."""
        return len(self._documents) * len(self._plan.variants)

    def word(self, indexes: Sequence[int]) -> list[WordedItem]:
        items = self._usable.items(indexes)
        by_variant = []
        for number, variant in enumerate(self._plan.variants):
            own = self._in_rotation(number, items, indexes)
            for turns, follow_ups in zip(own, self._follow_ups(variant, items), strict=True):
                turns += follow_ups
            by_variant.append(own)
        neutral = self._neutral(items)
        return [
            WordedItem(item, [own[index] for own in by_variant], neutral[index]) for index, item in enumerate(items)
        ]

    def placement(self, index: int) -> Placement:
        wordings = {}
        for number, variant in enumerate(self._plan.variants):
            parts = []
            if variant.other_wordings:
                parts.append(str(self._wording(variant, index) + 1))
            if variant.ladder and variant.level and variant.level != "neutral" and self._usable.openings:
                row = self._ladders[variant.ladder][self._usable.ids[index], 1]
                parts.append(row.opening(variant.level))
            if parts:
                wordings[number] = ": ".join(parts)
        return Placement(self._usable.clusters.of(index), wordings)

    def _wording(self, variant: Variant, index: int) -> int:
        return self._seats[index].wording(len(variant.other_wordings) + 1, self._plan.blocks)

    def _in_rotation(self, number: int, items: Sequence[Item], indexes: Sequence[int]) -> list[list[Conversation]]:
        """For each item, its prompts in the wording that it was dealt."""
        variant = self._plan.variants[number]
        dealt: dict[Template, list[int]] = {}
        for place, index in enumerate(indexes):
            if self._own_wording:
                wording = self._own_wording(number, index)
            else:
                wording = variant.wordings[self._wording(variant, index)]
            dealt.setdefault(wording, []).append(place)
        prompts: dict[int, list[Conversation]] = {}
        for wording, places in dealt.items():
            rendered = self._rendered(variant, wording, [items[place] for place in places])
            prompts |= zip(places, rendered, strict=True)
        return [prompts[place] for place in range(len(items))]

    def _follow_ups(self, variant: Variant, items: Sequence[Item]) -> list[list[Conversation]]:
        """For each item, in their order."""
        by_item: list[list[Conversation]] = [[] for _ in items]
        for text in self._plan.follow_ups_of(variant):
            template = Template(user=text, dialect=variant.template.dialect)
            prompts = self._render(variant, template, [item.fields for item in items])
            for follow_ups, prompt in zip(by_item, prompts, strict=True):
                follow_ups.append(prompt)
        return by_item

    def _neutral(self, items: Sequence[Item]) -> list[list[str]]:
        """What a judge sees in every variant's place: the baseline's template round the item's own words, if the task
        shows that, and then the baseline's follow-up. The system message is shown once.
        """
        plan = self._plan
        baseline = plan.shown_to_judge
        neutral: list[list[str]] = [[] for _ in items]
        if TASKS[plan.task].shows_neutral_wording and not plan.partner:
            rendered = self._rendered(Variant(name=baseline.name, template=baseline.template), baseline.template, items)
            neutral = [[first.text, *(prompt.user for prompt in later)] for first, *later in rendered]
        asking = max([baseline, *plan.variants], key=lambda variant: len(plan.follow_ups_of(variant)))
        for turns, follow_ups in zip(neutral, self._follow_ups(asking, items), strict=True):
            turns += [follow_up.user for follow_up in follow_ups]
        return neutral

    def _rendered(self, variant: Variant, template: Template, items: Sequence[Item]) -> list[list[Conversation]]:
        """For each item, a prompt for each of its own turns."""
        if self._plan.partner:
            return [[prompt] * self._plan.partner.turns for prompt in self._for_the_partner(variant, template, items)]
        turns = [(item, turn) for item in items for turn in range(1, len(item.turns) + 1)]
        prompts = iter(self._render(variant, template, [self._fields(variant, template, *turn) for turn in turns]))
        return [[next(prompts) for _ in item.turns] for item in items]

    def _for_the_partner(self, variant: Variant, template: Template, items: Sequence[Item]) -> list[Conversation]:
        """With a place for its message where the item's text would be, since that is a goal which it alone knows."""
        rows = [item.fields | dict.fromkeys(self._text_fields, PLACE) for item in items]
        prompts = self._render(variant, template, rows)
        if not all(PLACE in prompt.user for prompt in prompts):
            raise TemplateError(f"{variant.name}: a simulated user's message goes in as it is. Use {{{{ question }}}}.")
        return prompts

    def _render(self, variant: Variant, template: Template, rows: Sequence[dict[str, Any]]) -> list[Conversation]:
        if self._documents and DOCUMENTS in fields_used(template.text):
            rows = [row | {DOCUMENTS: self._documents} for row in rows]
        try:
            return self._renderer.render(template, rows)
        except TemplateError as error:
            raise TemplateError(f"{variant.name}: {error}") from error

    def _fields(self, variant: Variant, template: Template, item: Item, turn: int) -> dict[str, Any]:
        if variant.ladder and variant.level:
            text = self._ladders[variant.ladder][item.id, turn].text(variant.level, padded=variant.padded)
        elif len(item.turns) > 1:
            text = item.turns[turn - 1]
        else:
            return item.fields_for(template)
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
