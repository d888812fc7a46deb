"""Which versions of a saved prompt a run asked. Older runs and the command line's are known by their text."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from workbench.experiments.design import Design, Variant
from workbench.experiments.design.pasted import Pasted
from workbench.experiments.design.placeholders import variants_as_asked
from workbench.experiments.design.saved_prompts import is_same_text, pasted_text
from workbench.experiments.design.settings import Sample
from workbench.experiments.design.worksheets import find_worksheet
from workbench.experiments.plan import Plan, plan_of
from workbench.experiments.plan.copies import without_copies
from workbench.experiments.plan.parts import PromptVersion
from workbench.prompts import Template
from workbench.prompts.placeholder import placeholders
from workbench.store import Dataset, Run, Workspace
from workbench.store.templates import Version
from workbench.system.errors import UserError


@dataclass(frozen=True, slots=True)
class PromptRun:
    """A run that asked a prompt."""

    run: Run
    plan: Plan
    versions: dict[int, Version]  # by the variant's place

    @property
    def sample(self) -> Sample:
        """A search's test had only the items that were kept back, so this is about as large as the whole search's."""
        plan = self.plan
        if plan.sealing is None:
            return plan.sample
        return plan.sample.but(size=2 * plan.items if plan.source.usable > 3 * plan.items else None)


def runs_of_prompt(workspace: Workspace, prompt: int) -> Iterator[PromptRun]:
    """The newest first. A text that was edited since the last version counts as the next one."""
    versions = workspace.templates.versions_with_draft(prompt)
    for run in without_copies(workspace.runs.all()):
        plan = plan_of(run)
        found = _by_text(workspace, plan, versions)
        for place, variant in enumerate(plan.variants):
            link = plan.prompt_versions.get(variant.name)
            if link and link.prompt == prompt and link.number <= len(versions) and _is_one_wording(variant):
                version = versions[link.number - 1]
                if version.created <= run.updated:  # else a later prompt has the id of one that is gone
                    found[place] = version
        if found:
            yield PromptRun(run, plan, dict(sorted(found.items())))


def pasted_versions(workspace: Workspace, plan: Plan) -> dict[str, PromptVersion]:
    """By name, for those variants that are versions of an owner's prompt. Its own design's comes before others."""
    templates = workspace.templates
    origin = find_worksheet(workspace, plan.design)
    own = origin.prompt if origin else None
    ids = [entry.id for entry in templates.all()]
    prompts = [id for id in ids if id == own or templates.is_pasted(id) or templates.inputs_of(id)]
    links = {}
    for prompt in sorted(prompts, key=lambda id: id == own):
        for place, version in _by_text(workspace, plan, templates.versions(prompt)).items():
            links[plan.variants[place].name] = PromptVersion(prompt=prompt, number=version.number)
    return links


def _by_text(workspace: Workspace, plan: Plan, versions: Sequence[Version]) -> dict[int, Version]:
    found = {}
    for version in versions:
        line = _longest_plain_line(version.template)
        for place, variant in enumerate(plan.variants):
            if not _is_one_wording(variant) or line not in variant.template.text:
                continue
            if any(is_same_text(variant.template, asked) for asked in _as_asked(workspace, plan, version.template)):
                found[place] = version
    return found


def _is_one_wording(variant: Variant) -> bool:
    return not (variant.recorded or variant.ladder or variant.other_wordings)


def _longest_plain_line(template: Template) -> str:
    """Filling leaves it as it is, so a run that lacks it needs no closer look."""
    for line in sorted(template.text.splitlines(), key=len, reverse=True):
        if "{" not in line and not placeholders(line):
            return line.strip()
    return ""


def _as_asked(workspace: Workspace, plan: Plan, template: Template) -> Iterator[Template]:
    """What that run would have made of it: as a template, and as a pasted prompt."""
    source = plan.source
    dataset = Dataset(columns=source.columns, rows=0, roles=source.roles, task=plan.task, digest="")
    origin = find_worksheet(workspace, plan.design)
    choices = origin.pasted if origin and origin.pasted else Pasted(ends_with_documents=True)
    pasted = choices.but(texts=(pasted_text(template), ""), in_user_message=not template.system)
    filled = pasted.templates(source.columns, source.roles, plan.values, has_documents=bool(plan.documents))[0]
    yield template
    for wording, matches_columns in ((template, True), (filled, False)):
        variants = [Variant(name="", template=wording)]
        design = Design.model_validate(plan.shared()).but(variants=variants, matches_columns=matches_columns)
        try:
            yield variants_as_asked(design, dataset)[0].template
        except (UserError, KeyError):  # an upgraded run may not know its columns
            return
