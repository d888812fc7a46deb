"""The parts that a user can remove from a dataset, a design or a run. Each class knows the way back."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field, TypeAdapter

from workbench.chat import Schema, Tool
from workbench.datasets.formats.allowance import check_row_count
from workbench.experiments.design import (
    AttachedDocument,
    ChosenModel,
    Design,
    Variant,
    designs,
    document_checks,
    with_document,
    with_partner,
    with_reply_schema,
    with_tool,
)
from workbench.experiments.design.features.follow_ups import has_follow_up, with_follow_ups
from workbench.experiments.design.questions import with_edited_variants
from workbench.experiments.design.user_turns import FollowUps, Partner, messages_in
from workbench.experiments.plan import Plan, RatedMeasure, plan_of
from workbench.grading.measure_kinds import AnyMeasure
from workbench.prompts import Template
from workbench.runs import scoring_changes
from workbench.store import Kind, Workspace
from workbench.system import limits
from workbench.system.errors import UserError
from workbench.system.progress import Progress
from workbench.system.records import Record
from workbench.system.text.phrases import count, shorten, unused_name


class RemovedPart(Record):
    """Its owner may have been edited in any way by the time that it is put back."""

    title: ClassVar[str]
    owner_kind: ClassVar[Kind]

    @property
    def name(self) -> str:
        raise NotImplementedError

    def put_back(self, workspace: Workspace, owner: int) -> None:
        raise NotImplementedError

    def finish(self, workspace: Workspace, owner: int, progress: Progress) -> None:
        """Whatever is too slow for the transaction in which it is put back."""

    def put_in_bin(self, workspace: Workspace, owner: int) -> int:
        """Gives its id there."""
        body = self.model_dump_json()
        return workspace.bin.add_part(self.owner_kind, owner, kind=self.title, name=self.name, body=body)


class RemovedRows(RemovedPart):
    """Rows of a dataset."""

    title = "Rows"
    owner_kind = Kind.DATASET

    kind: Literal["rows"] = "rows"
    spans: dict[int, list[list[str]]]  # by where each began

    @property
    def name(self) -> str:
        first = self.spans[min(self.spans)][0]
        return f"{count(sum(map(len, self.spans.values())), 'row')}: {shorten(', '.join(first), 60)}"

    def put_back(self, workspace: Workspace, owner: int) -> None:
        dataset = workspace.datasets.get(owner).body
        size = dataset.rows
        for start, rows in sorted(self.spans.items()):
            check_row_count(size + len(rows))
            widened = [row + [""] * (len(dataset.columns) - len(row)) for row in rows]  # columns are only ever added
            workspace.datasets.insert_rows(owner, min(start, size), widened)
            size += len(rows)


class PartOfDesign(RemovedPart):
    """Something that was removed in the designer."""

    owner_kind = Kind.EXPERIMENT

    def added_to(self, design: Design) -> Design:
        raise NotImplementedError

    def put_back(self, workspace: Workspace, owner: int) -> None:
        shelf = designs(workspace)
        shelf.save(owner, self.added_to(shelf.get(owner).body))


class RemovedVariant(PartOfDesign):
    """A variant, with all its wordings."""

    title = "Variant"

    kind: Literal["variant"] = "variant"
    variant: Variant

    @property
    def name(self) -> str:
        return self.variant.name

    def added_to(self, design: Design) -> Design:
        name = unused_name(self.name, [variant.name for variant in design.variants])
        return with_edited_variants(design, [*design.variants, self.variant.model_copy(update={"name": name})], {})


class RemovedWordings(PartOfDesign):
    """Some of the wordings in a variant's family."""

    title = "Wordings"

    kind: Literal["wordings"] = "wordings"
    variant: str
    wordings: list[Template]

    @property
    def name(self) -> str:
        return f"{count(len(self.wordings), 'wording')} of {self.variant}"

    def added_to(self, design: Design) -> Design:
        variants = list(design.variants)
        for place, variant in enumerate(variants):
            if variant.name == self.variant:
                missing = [wording for wording in self.wordings if wording not in variant.wordings]
                variants[place] = variant.with_wordings([*variant.wordings, *missing])
                return with_edited_variants(design, variants, {})
        raise UserError(
            f"The experiment no longer has the variant “{self.variant}”. Restore it, or give one that name."
        )


class RemovedMeasure(PartOfDesign):
    """A measure of a design."""

    title = "Measure"

    kind: Literal["measure"] = "measure"
    measure: AnyMeasure
    was_main: bool = False

    @property
    def name(self) -> str:
        return self.measure.name

    def added_to(self, design: Design) -> Design:
        if len(design.all_measures()) >= limits.MEASURES:
            raise UserError(f"An experiment can have at most {limits.MEASURES} measures. Remove one first.")
        name = unused_name(self.name, [measure.name for measure in design.all_measures()])
        main = design.main_measure or (name if self.was_main else None)
        return design.but(
            measures=[*design.measures, self.measure.model_copy(update={"name": name})], main_measure=main
        )


class RemovedFollowUp(PartOfDesign):
    """The follow-up of a design, as each variant worded it."""

    title = "Follow-up"

    kind: Literal["follow-up"] = "follow-up"
    shared: FollowUps
    own: dict[str, FollowUps]  # by the variant's name

    @classmethod
    def of(cls, design: Design) -> "RemovedFollowUp":
        return cls(shared=design.follow_up, own={variant.name: variant.follow_up for variant in design.variants})

    @property
    def name(self) -> str:
        return shorten(messages_in(self.shared or next(filter(None, self.own.values())))[0], 60)

    def added_to(self, design: Design) -> Design:
        if has_follow_up(design):
            raise UserError("The experiment has another follow-up by now. Remove that first.")
        return with_follow_ups(design, self.shared, [self.own.get(variant.name, "") for variant in design.variants])


class RemovedPartner(PartOfDesign):
    """The simulated user of a design, with each variant's manner."""

    title = "Simulated user"

    kind: Literal["partner"] = "partner"
    partner: Partner
    link: int | None
    manners: dict[str, str]  # by the variant's name

    @classmethod
    def of(cls, design: Design) -> "RemovedPartner":
        assert design.partner
        manners = {variant.name: variant.manner for variant in design.variants}
        return cls(partner=design.partner, link=design.partner_link, manners=manners)

    @property
    def name(self) -> str:
        return shorten(", ".join(self.manners), 60)

    def added_to(self, design: Design) -> Design:
        if design.partner:
            raise UserError("The experiment has another simulated user by now. Remove that first.")
        model = ChosenModel(model=self.partner.model, link=self.link) if self.partner.model else None
        manners = [self.manners.get(variant.name, "") for variant in design.variants]
        return with_partner(design, model, self.partner.turns, manners)


class RemovedDocument(PartOfDesign):
    """A document, with the checks that went with it."""

    title = "Document"

    kind: Literal["document"] = "document"
    document: AttachedDocument
    checks: list[AnyMeasure]

    @property
    def name(self) -> str:
        return self.document.name

    def added_to(self, design: Design) -> Design:
        for check in [] if document_checks(design) else self.checks:
            design = design.with_measure(check)
        name = unused_name(self.name, [other.name for other in design.documents])
        return with_document(design, self.document.but(name=name))


class RemovedTool(PartOfDesign):
    """A tool, as each variant described it."""

    title = "Tool"

    kind: Literal["tool"] = "tool"
    tool: Tool
    descriptions: dict[str, str]  # by the variant's name

    @property
    def name(self) -> str:
        return self.tool.name

    def added_to(self, design: Design) -> Design:
        return with_tool(design, self.tool, descriptions=self.descriptions)


class RemovedSchema(PartOfDesign):
    """The fields that replies had to have."""

    title = "Reply's fields"

    kind: Literal["schema"] = "schema"
    reply_schema: Schema
    was_checked: bool

    @property
    def name(self) -> str:
        return shorten(", ".join(self.reply_schema.get("properties", {})), 60) or "A schema"

    def added_to(self, design: Design) -> Design:
        if design.reply_schema is not None:
            raise UserError("The experiment's replies have other fields by now. Remove those first.")
        return with_reply_schema(design, self.reply_schema, is_checked=self.was_checked)


class RemovedScores(RemovedPart):
    """A measure of a run, or only a later judge's part in one. The judges' replies wait in the cache."""

    title = "Measure"
    owner_kind = Kind.RUN

    kind: Literal["scores"] = "scores"
    shown_as: str
    measure: AnyMeasure | None  # None if the measure itself stayed
    measure_name: str
    other_judges: list[int]  # their places in the plan
    was_late: bool

    @classmethod
    def of(cls, plan: Plan, rated: RatedMeasure) -> "RemovedScores":
        name = rated.key.measure
        after = scoring_changes.without(plan, rated)
        judges = [place for place, judge in enumerate(plan.other_judges) if judge != after.other_judges[place]]
        return cls(
            shown_as=rated.name,
            measure=None if rated.is_second_opinion else rated.measure,
            measure_name=name,
            other_judges=judges,
            was_late=name in plan.late_measures,
        )

    @property
    def name(self) -> str:
        return self.shown_as

    def put_back(self, workspace: Workspace, owner: int) -> None:
        plan = plan_of(workspace.runs.get(owner))
        names = [measure.name for measure in plan.all_measures()]
        name = self.measure_name
        if self.measure:
            name = unused_name(name, names)
            late = plan.late_measures
            plan = scoring_changes.with_measure(plan, self.measure.model_copy(update={"name": name}))
            if not self.was_late and name == self.measure_name:
                plan = plan.but(late_measures=late)
        elif name not in names:
            raise UserError(f"The run no longer has the measure “{name}”. Restore that first.")
        judges = list(plan.other_judges)
        for place in self.other_judges:
            judges[place] = judges[place].model_copy(update={"measures": [*judges[place].measures, name]})
        scoring_changes.change_scoring(workspace, owner, plan.but(other_judges=judges))

    def finish(self, workspace: Workspace, owner: int, progress: Progress) -> None:
        scoring_changes.score_stored(workspace, owner, progress)


AnyPart = (
    RemovedRows
    | RemovedVariant
    | RemovedWordings
    | RemovedMeasure
    | RemovedFollowUp
    | RemovedPartner
    | RemovedScores
    | RemovedDocument
    | RemovedTool
    | RemovedSchema
)


def part_in(body: str) -> RemovedPart:
    adapter: TypeAdapter[AnyPart] = TypeAdapter(Annotated[AnyPart, Field(discriminator="kind")])
    return adapter.validate_json(body)
