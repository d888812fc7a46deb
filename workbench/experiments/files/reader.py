"""An experiment file as a design, with its data and ladders brought into the workspace."""

from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from workbench.chat import CallOptions
from workbench.datasets import LogOptions, ReadOptions, Roles, Table, read_data
from workbench.datasets.public_sets import public_set
from workbench.documents import DocumentError
from workbench.experiments.design import AttachedDocument, ChosenModel, Design, Variant
from workbench.experiments.design.features.no_data import blank_dataset, needs_no_data
from workbench.experiments.design.worksheets import Worksheet
from workbench.experiments.files.dataset_import import import_public_set
from workbench.experiments.files.document_files import import_document
from workbench.experiments.files.ladder_files import import_ladder
from workbench.experiments.files.parser import SpecError, parse_spec, read_template
from workbench.experiments.files.spec import DatasetSpec, Spec, VariantSpec
from workbench.grading.judged import Judged
from workbench.grading.measures.tool_call import RightTool
from workbench.prompts import Template, fields_used
from workbench.providers import Model
from workbench.store import Workspace
from workbench.system.progress import Progress
from workbench.system.text.phrases import listing
from workbench.tasks import TASKS, TaskName, guess_roles_and_task, role_warnings
from workbench.tasks.guessing import question_among, task_of_experiment


@dataclass(frozen=True, slots=True)
class ExperimentFile:
    """A file that was read and checked, with the folder that its paths start from."""

    name: str
    spec: Spec
    variants: list[Variant]
    folder: Path
    rakovans: bool


@dataclass(frozen=True, slots=True)
class Imported:
    """The dataset that a file's data became, and what to tell the user about it."""

    dataset: int
    warnings: list[str]


def read_experiment(path: Path, base_url: str | None = None) -> ExperimentFile:
    spec, rakovans = parse_spec(path, base_url)
    variants = [_variant(variant, spec, path.parent) for variant in spec.variants]
    located = partial(_with_own_file_found, path.parent)
    models: dict[str, object] = {"models": list(map(located, spec.models)), "judge": spec.judge and located(spec.judge)}
    if spec.improve and spec.improve.writer:
        models["improve"] = spec.improve.model_copy(update={"writer": located(spec.improve.writer)})
    if spec.partner:
        models["partner"] = spec.partner.with_model(located)
    spec = spec.model_copy(update=models)
    return ExperimentFile(spec.name or path.stem, spec, variants, path.parent, rakovans)


def import_data(
    workspace: Workspace, file: ExperimentFile, progress: Progress, instead: Path | None = None
) -> Imported:
    data = file.spec.dataset
    roles = _given_roles(data)
    if path := instead or (data.file and _beside(file.folder, data.file)):
        if not instead and path.is_dir() and not path.resolve().is_relative_to(file.folder.resolve()):
            raise SpecError(f"The pictures in {data.file} are outside the experiment's folder. Move them into it.")
        table = read_data(path, _read_options(data, _fields_named(file)), progress)
        roles = _for_table(roles, table)
        if not table.log and (question := question_among(table, _fields_with_the_item(file))):
            roles = {"question": question, **roles}
        guessed, task = guess_roles_and_task(table, roles, file.spec.task)
        id = workspace.datasets.add_table(path.stem, table, guessed, task, progress)
        return Imported(
            id, table.warnings + role_warnings(table, guessed, _task_of(file.spec, task), roles, _fields_named(file))
        )
    if data.catalogue:
        return Imported(import_public_set(workspace, data.catalogue, progress, roles), [])
    if needs_no_data(prompts := _prompts_alone(file)):
        return Imported(blank_dataset(workspace, prompts), [])
    raise SpecError("The experiment names no dataset. Give one in the file, or with --dataset.")


def design_of(workspace: Workspace, file: ExperimentFile, dataset: int | None, progress: Progress) -> Design:
    spec = file.spec
    entry = workspace.datasets.find(dataset)
    task = _task_of(spec, entry.body.task if entry else None)
    files = {variant.ladder for variant in spec.variants if variant.ladder}
    ladders = {name: import_ladder(workspace, _beside(file.folder, name), dataset, progress) for name in sorted(files)}
    plain = TASKS[task].plain_template(entry.body.roles if entry else None).user
    variants = [
        variant.model_copy(
            update={
                "ladder": ladders[own.ladder],
                "template": variant.template.model_copy(update={"user": variant.template.user or plain}),
            }
        )
        if own.ladder
        else variant
        for variant, own in zip(file.variants, spec.variants, strict=True)
    ]
    chosen = {
        "models": [ChosenModel(model=model) for model in spec.models],
        "judge": spec.judge and ChosenModel(model=spec.judge),
    }
    documents: list[AttachedDocument] = []
    for name in spec.documents:
        documents.append(import_document(workspace, file.folder, name, documents, progress))
    jobs = {"improve": spec.improve, "trim": spec.trim}
    data = {"dataset": dataset, "wanted_set": None if entry else spec.dataset.catalogue}
    return Design.model_validate(
        spec.shared() | chosen | jobs | data | {"task": task, "variants": variants, "documents": documents}
    )


def open_for_editing(workspace: Workspace, path: Path, progress: Progress) -> tuple[str, Worksheet]:
    """Nothing is downloaded unasked, and a missing dataset or document can be chosen later."""
    file, dataset, hint = read_experiment(path), None, ""
    data = file.spec.dataset
    if data.file and _beside(file.folder, data.file).exists():
        imported = import_data(workspace, file, progress)
        dataset = imported.dataset
        hint = " ".join(imported.warnings)
    elif data.file:
        hint = f"The file's data, {data.file}, was not found beside it. Choose or import it here."
    elif public_set(data.catalogue).path.exists() if data.catalogue else needs_no_data(_prompts_alone(file)):
        dataset = import_data(workspace, file, progress).dataset
    documents: list[AttachedDocument] = []
    for name in file.spec.documents:
        try:
            documents.append(import_document(workspace, file.folder, name, documents, progress))
        except DocumentError as error:
            hint = f"{hint} {error}".strip()
    rest = replace(file, spec=file.spec.model_copy(update={"documents": []}))
    design = design_of(workspace, rest, dataset, progress).but(documents=documents)
    if file.rakovans:
        named = listing(model.label for model in file.spec.models)
        hint = f"Rakovan's models are retired, so choose replacements for this file's {named} under Models."
        design = design.but(models=[])
    return file.name, Worksheet(design=design, hint=hint)


def _prompts_alone(file: ExperimentFile) -> Design:
    return Design(variants=file.variants, values=file.spec.values, as_text=file.spec.as_text)


def _task_of(spec: Spec, suggested: TaskName | None) -> TaskName:
    if spec.partner and not spec.task:
        return "open" if spec.measures else "judge"
    return spec.task or task_of_experiment(suggested, spec.judge is not None, spec.measures)


def _fields_named(file: ExperimentFile) -> set[str]:
    """By the wordings, for the judges, and as the calls to expect."""
    named: set[str] = set()
    for variant in file.variants:
        named |= variant.fields
    for measure in file.spec.measures:
        named.update(measure.fields_read if isinstance(measure, Judged | RightTool) else ())
    return named


def _fields_with_the_item(file: ExperimentFile) -> set[str]:
    """A measure's judge is shown the item's text, so that must be a column which the model was asked about."""
    task = file.spec.task
    if not file.spec.measures and (task is None or TASKS[task].uses_target):
        return set()
    used: set[str] = set()
    for variant in file.variants:
        for wording in variant.wordings:
            used |= fields_used(wording.user)
    return set() if "question" in used else used


def _read_options(data: DatasetSpec, fields: set[str]) -> ReadOptions:
    def column(key: str) -> str | None:
        """One that is left out is guessed, and one that is null is none."""
        return (getattr(data, key) or "") if key in data.model_fields_set else None

    log = LogOptions(
        messages=column("messages"),
        conversation=column("conversation"),
        speaker=column("speaker"),
        cut=data.cut,
        customer=tuple(data.customer),
        agent=tuple(data.agent),
        question=data.question,
        history=data.history,
        kept=frozenset(filter(None, [*fields, data.context, data.target])),
    )
    options = ReadOptions(data.sheet, data.encoding, data.separator, data.header_row)
    return replace(options, log=log, attachment=column("attachment"), tools=column("tools"))


def _for_table(roles: dict[str, Any], table: Table) -> dict[str, Any]:
    """The reader has turned the columns of conversations, pictures and tools into its own."""
    read = {"question", "history", "attachment", "tools"} if table.log else table.roles.keys() & {"attachment"}
    return {role: column for role, column in roles.items() if role not in read}


def _given_roles(data: DatasetSpec) -> dict[str, Any]:
    roles = {role: getattr(data, role) for role in data.model_fields_set & set(Roles.model_fields)}
    if "cluster" in roles and data.cluster is None:
        roles["independent"] = True
    return roles | {role: tuple(roles[role]) for role in ("options", "labels") if role in roles}


def _variant(spec: VariantSpec, whole: Spec, folder: Path) -> Variant:
    if spec.recorded:
        return Variant.of_the_log(spec.name).but(factors=spec.factors)
    user = read_template(_beside(folder, spec.template_file)) if spec.template_file else spec.template or ""
    system = read_template(_beside(folder, spec.system_file)) if spec.system_file else spec.system
    if whole.partner and not user:
        user = "{{ question }}"
    template = Template(user=user, system=whole.system if system is None else system, dialect=spec.dialect)
    family = []
    for wording in spec.wordings or ():
        own_system = template.system if wording.system is None else wording.system
        family.append(Template(user=wording.template, system=own_system, dialect=spec.dialect))
    own = {"level": spec.level, "padded": spec.padded, "factors": spec.factors, "follow_up": spec.follow_up or ""}
    options = CallOptions(tools=tuple(spec.tools), reply_schema=spec.reply_schema)
    return Variant.of(
        spec.name,
        family or [template],
        options=options,
        values=spec.values,
        translated_by=spec.translated_by,
        manner=spec.manner.strip(),
        **own,
    )


def _with_own_file_found(folder: Path, model: Model) -> Model:
    if not model.is_own_file or model.model.startswith("~"):
        return model
    return model.model_copy(update={"model": str(_beside(folder, model.model).absolute())})


def _beside(folder: Path, name: str) -> Path:
    return folder / name.replace("\\", "/")  # the file may have been written on Windows
