"""An experiment as the user edits it. It may be incomplete."""

from collections.abc import Sequence
from typing import Any

from workbench.chat import NO_OPTIONS, CallOptions
from workbench.experiments.costs.budgets import Budget
from workbench.experiments.design.registered_plan import Registration
from workbench.experiments.design.search_settings import Improving
from workbench.experiments.design.settings import Settings
from workbench.experiments.design.trim_settings import Trimming
from workbench.experiments.design.user_turns import FollowUps
from workbench.experiments.design.value_lists import Value, lists_among, with_own_values
from workbench.grading import Measure
from workbench.ladders.ladder import Level
from workbench.prompts import Template, fields_used
from workbench.prompts.families import following
from workbench.providers import Model
from workbench.store import Entry, Workspace
from workbench.store.shelf import DesignShelf
from workbench.system import limits
from workbench.system.errors import UserError
from workbench.system.records import Strict
from workbench.system.text.phrases import unused_name


class Variant(Strict):
    """One way to word the prompt, or a family of wordings of one idea."""

    name: str
    template: Template
    link: int | None = None  # a template under Prompts, whose text this follows
    ladder: int | None = None  # if so, that ladder's `level` takes the place of each item's text
    level: Level | None = None
    padded: bool = False  # to the length of the ladder's longest level
    other_wordings: list[Template] = []  # of the same idea; with `template` they are its family
    factors: dict[str, str] = {}  # its level of each
    values: dict[str, Value] = {}  # in place of the experiment's; in a plan, with every list that rotates
    follow_up: FollowUps = ""  # in place of the experiment's
    manner: str = ""  # how the partner speaks
    options: CallOptions = NO_OPTIONS  # sent with each of its calls, in place of the experiment's tools or schema
    recorded: bool = False  # if so, nothing is asked: its replies are those that the log has
    translated_by: str = ""  # the model that put it into its language, if one did

    @classmethod
    def of(cls, name: str, wordings: Sequence[Template], **others: Any) -> "Variant":
        return cls(name=name, template=wordings[0], other_wordings=list(wordings[1:]), **others)

    @classmethod
    def of_the_log(cls, name: str = "Recorded") -> "Variant":
        return cls(name=name, template=Template(user="{{ question }}"), recorded=True)

    @property
    def wordings(self) -> list[Template]:
        return [self.template, *self.other_wordings]

    @property
    def fields(self) -> set[str]:
        """All that its wordings use."""
        fields: set[str] = set()
        for wording in self.wordings:
            fields |= fields_used(wording.text)
        return fields

    @property
    def rotated(self) -> dict[str, list[str]]:
        """In a plan: the lists of values that its wordings were made from, entry for entry."""
        lists = lists_among(self.values)
        return {name: entries for name, entries in lists.items() if len(entries) == len(self.wordings)}

    def with_wordings(self, wordings: Sequence[Template]) -> "Variant":
        link = self.link if wordings[0] == self.template else None
        return self.but(template=wordings[0], other_wordings=list(wordings[1:]), link=link)

    def with_template(self, template: Template) -> "Variant":
        """A new first wording. The others follow it in the lines that they all shared with it."""
        others = following(self.template, template, self.other_wordings)
        return self.but(template=template, other_wordings=others)

    def followed(self, workspace: Workspace) -> "Variant":
        """With the text that its prompt now has under Prompts, or as it last was."""
        entry = workspace.templates.find(self.link)
        return self.with_template(entry.body) if entry else self


class ChosenModel(Strict):
    """A model that takes part in a design."""

    model: Model
    link: int | None = None  # a model under Models, whose settings this follows

    @classmethod
    def of(cls, entry: Entry[Model]) -> "ChosenModel":
        name = None if entry.name == entry.body.model else entry.name
        return cls(model=entry.body.model_copy(update={"name": name}), link=entry.id)

    def followed(self, workspace: Workspace) -> "ChosenModel":
        """As it now stands under Models, or as it last was."""
        entry = workspace.models.find(self.link)
        return ChosenModel.of(entry) if entry else self


class Design(Settings):
    """The experiment alone. What the designer keeps beside it is in a `Worksheet`."""

    dataset: int | None = None
    wanted_set: str | None = None  # a public set to download, while there is no dataset
    variants: list[Variant] = []
    # While set, the variants are the task's plain wording and these recipes, and they follow the data.
    recipes: list[str] | None = None
    in_families: bool = False  # whether those recipes give each variant a family of wordings
    models: list[ChosenModel] = []
    judge: ChosenModel | None = None
    partner_link: int | None = None  # a model under Models, whose settings the partner follows
    matches_columns: bool = True  # whether a placeholder such as {text} is filled from the column of that name
    improve: Improving | None = None  # if set, the experiment is a search for a better first variant
    trim: Trimming | None = None  # if set, it is a search for a shorter one
    batch: bool = False  # for every model that can, beside those that say so themselves
    registration: Registration | None = None  # the plan that was saved for it

    @property
    def called(self) -> list[Model]:
        """Those that answer, then the judge, then the partner."""
        models = [chosen.model for chosen in self.models]
        judges = [self.judge.model] if self.judge and self.can_use_a_judge else []
        partners = []
        if self.partner:
            partners = [self.partner.model] if self.partner.model else models[:1]
        return [model.batched(self.batch or model.batch) for model in (*models, *judges, *partners)]

    @property
    def is_a_search(self) -> bool:
        """For a better or a shorter prompt. If so, it starts from one prompt and compares none."""
        return bool(self.improve or self.trim)

    @property
    def called_judge(self) -> Model | None:
        return self.called[len(self.models)] if self.judge and self.can_use_a_judge else None

    @property
    def own_budget(self) -> Budget:
        return Budget(dollars=self.budget, calls=self.max_calls)

    @property
    def is_batched(self) -> bool:
        return any(model.batch for model in self.called)

    @property
    def can_stop_early(self) -> bool:
        """Only comparisons of single wordings are watched as they come in."""
        compares_wordings = len(self.variants) > 1 and self.question.can_stop_early
        has_families = any(variant.other_wordings or lists_among(self.values_of(variant)) for variant in self.variants)
        has_shares = any(measure.name == self.main_name and len(measure.parts) > 1 for measure in self.measures)
        return compares_wordings and not self.is_batched and not has_families and not has_shares

    def values_of(self, variant: Variant) -> dict[str, Value]:
        return with_own_values(self.values, variant.values)

    def with_measure(self, measure: Measure) -> "Design":
        """Under a name that no other has."""
        names = [other.name for other in self.all_measures()]
        if len(names) >= limits.MEASURES:
            raise UserError(f"An experiment can have at most {limits.MEASURES} measures. Remove one first.")
        return self.but(measures=[*self.measures, measure.but(name=unused_name(measure.name, names))])

    def without_measures(self, gone: Sequence[Measure]) -> "Design":
        measures = [measure for measure in self.measures if measure not in gone]
        loses_main = any(measure.name == self.main_measure for measure in gone)
        return self.but(measures=measures, main_measure=None if loses_main else self.main_measure)

    def check_designer_limits(self) -> None:
        if len(self.variants) > limits.VARIANTS:
            raise UserError(
                f"There are {len(self.variants):,} variants, above the limit of {limits.VARIANTS}. Remove some."
            )

    def followed(self, workspace: Workspace) -> "Design":
        """With what is linked brought up to date. What was deleted stays as it last was."""
        variants = [variant.followed(workspace) for variant in self.variants]
        models = [chosen.followed(workspace) for chosen in self.models]
        followed = self.but(variants=variants, models=models, judge=self.judge and self.judge.followed(workspace))
        entry = workspace.models.find(self.partner_link)
        if self.partner and entry:
            return followed.but(partner=self.partner.but(model=ChosenModel.of(entry).model))
        return followed


def designs(workspace: Workspace) -> DesignShelf[Design]:
    return workspace.experiments(Design)
