"""A design together with what the designer keeps about it, which is no part of the experiment."""

import json

from workbench.chat import NO_OPTIONS
from workbench.datasets import RECORDED_REPLY, Roles
from workbench.experiments.design.design import Design, Variant, designs
from workbench.experiments.design.pasted import NAMES, SENT, Pasted
from workbench.prompts.placeholder import with_tags_restored
from workbench.store import Workspace
from workbench.system.errors import UserError
from workbench.system.records import Record


class Worksheet(Record):
    """What the designer opens and saves."""

    design: Design
    pasted: Pasted | None = None  # while set, the design's variants are made from these prompts
    hint: str = ""  # what a starter or an opened file has to tell
    wants_a_model: bool = False  # whether it was made for the user to choose one first
    takes_proposal: bool = True  # whether a ceiling that the design does not give is proposed at the launch
    prompt: int | None = None  # the one under Prompts that the pasted texts are versions of
    held_measures: list[str] = []  # the names of those that are that prompt's, which only the user removes
    is_unnamed: bool = False  # while its user has typed no name, each run is named for what it tries
    is_owners: bool = False  # whether it goes on from the run of a prompt's owner, though nothing is pasted

    @property
    def only_needs_models(self) -> bool:
        """Whether an owner tries one prompt on other models, with the inputs and measures that it has."""
        design = self.design
        return self.is_owners and design.compares_models and len(design.variants) == 1 and not design.is_a_search

    @property
    def takes_the_short_way(self) -> bool:
        """Whether the designer uses an owner's words, and leaves out what only a study needs."""
        return self.pasted is not None or self.only_needs_models

    @property
    def is_alone(self) -> bool:
        """Whether one pasted prompt is tested by itself, with no other reply to set against its own."""
        design = self.design
        has_no_rival = len(design.variants) == 1 and not design.is_a_search and not design.compares_models
        return self.pasted is not None and has_no_rival

    def with_design(self, **changes: object) -> "Worksheet":
        return self.but(design=self.design.but(**changes))

    def holding_its_measures(self) -> "Worksheet":
        names = {*self.held_measures, *(measure.name for measure in self.design.measures)}
        return self.but(held_measures=sorted(names))

    def followed(self, workspace: Workspace) -> "Worksheet":
        """With what is linked brought up to date, and with the variants that the pasted prompts now stand for."""
        design = self.design.followed(workspace)
        pasted = self.pasted
        if pasted is None:
            return self.but(design=design)
        data = workspace.datasets.find(design.dataset)
        columns = data.body.columns if data else []
        roles = data.body.roles if data else Roles()
        templates = pasted.templates(columns, roles, design.values, has_documents=bool(design.documents))
        options = {variant.name: variant.options for variant in design.variants}
        variants = []
        for name, template in zip(NAMES, templates, strict=True):
            variants.append(Variant(name=name, template=template, options=options.get(name, NO_OPTIONS)))
        if design.trim or (design.improve and not pasted.texts[1].strip()):
            variants = variants[:1]
        elif not design.improve and RECORDED_REPLY in columns and (pasted.is_lone or pasted.against_log):
            written = [variant for variant, text in zip(variants, pasted.texts, strict=True) if text.strip()]
            variants = [Variant.of_the_log(SENT), *written]
        elif pasted.is_lone and not design.improve:
            variants = [variant for variant, text in zip(variants, pasted.texts, strict=True) if text.strip()]
        as_text = [text for text in design.as_text if text not in pasted.fillings]
        as_text += pasted.sent_as_text(design.values)
        # The prompts' owner has chosen a column for each placeholder, so none is to be guessed.
        return self.but(design=design.but(variants=variants, as_text=as_text, matches_columns=False))

    def unfolded(self) -> "Worksheet":
        """For the full designer, in which the pasted prompts are templates like any other."""
        if self.pasted is None:
            return self.but(is_owners=False)
        variants = []
        for variant in self.design.variants:
            template = variant.template
            system = with_tags_restored(template.system, self.design.as_text)
            user = with_tags_restored(template.user, self.design.as_text)
            variants.append(variant.but(template=template.model_copy(update={"system": system, "user": user})))
        return self.but(pasted=None, is_owners=False).with_design(variants=variants, matches_columns=True)

    def check_is_pasted(self) -> None:
        if self.pasted is None:
            return
        design = self.design
        texts = self.pasted.texts[:1] if design.is_a_search else self.pasted.texts
        if not any(text.strip() for text in texts):
            raise UserError("Paste your prompt first, in the first step.")
        if self.is_alone and all(measure.against_baseline for measure in design.all_measures()):
            raise UserError("Nothing checks its replies yet. Add a measure under “A good reply”, or paste a rewrite.")


def worksheet_of(workspace: Workspace, id: int) -> Worksheet:
    shelf = designs(workspace)
    design = shelf.get(id).body
    return Worksheet(design=design, **json.loads(shelf.worksheet(id)))


def find_worksheet(workspace: Workspace, id: int | None) -> Worksheet | None:
    entry = designs(workspace).find(id)
    return worksheet_of(workspace, entry.id) if entry else None


def add_worksheet(workspace: Workspace, name: str, sheet: Worksheet) -> int:
    """Gives the design's id."""
    with workspace.connection.writing():
        id = designs(workspace).add(name, sheet.design)
        save_worksheet(workspace, id, sheet)
    return id


def save_worksheet(workspace: Workspace, id: int, sheet: Worksheet) -> None:
    shelf = designs(workspace)
    with workspace.connection.writing():
        shelf.save(id, sheet.design)
        shelf.set_worksheet(id, sheet.model_dump_json(exclude={"design"}))
