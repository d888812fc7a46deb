"""An experiment's documents: their text, who gets it, and the check that goes with it."""

from collections.abc import Sequence
from pathlib import Path

from workbench.documents import DocumentError, read_document
from workbench.experiments.design.design import Design, Variant
from workbench.experiments.design.placeholders import variants_filled
from workbench.experiments.design.settings import DOCUMENTS, AttachedDocument
from workbench.experiments.design.worksheets import Worksheet
from workbench.grading import Measure
from workbench.grading.measures.supported import Supported
from workbench.prompts import Template, fields_used
from workbench.store import Workspace
from workbench.system import limits
from workbench.system.progress import Progress


def keep_document(workspace: Workspace, name: str, text: str, warning: str = "") -> AttachedDocument:
    digest = workspace.attachments.add(text.encode())
    return AttachedDocument(name=name, digest=digest, characters=len(text), warning=warning)


def keep_file(
    workspace: Workspace, path: Path, others: Sequence[AttachedDocument], progress: Progress
) -> AttachedDocument:
    """`others` are those that the experiment has already. One of the same name is about to be replaced."""
    content = read_document(path, progress)
    held = sum(other.characters for other in others if other.name != path.name)
    if held + len(content.text.encode()) > limits.DOCUMENT_BYTES:
        raise DocumentError(
            f"With {path.name}, the documents would pass the limit of {limits.DOCUMENT_BYTES // 10**6} MB of text. "
            "Attach only the parts that matter."
        )
    return keep_document(workspace, path.name, content.text, content.warning)


def text_of(workspace: Workspace, documents: Sequence[AttachedDocument]) -> str:
    """Where there are several, each stands under its name."""
    texts = [workspace.attachments.text(document.digest) for document in documents]
    if len(texts) == 1:
        return texts[0]
    return "\n\n".join(f"# {document.name}\n\n{text}" for document, text in zip(documents, texts, strict=True))


def with_document(design: Design, document: AttachedDocument) -> Design:
    """It takes the place of one with the same name or the same text."""
    others = [other for other in design.documents if other.name != document.name and other.digest != document.digest]
    return design.but(documents=[*others, document])


def without_document(design: Design, document: AttachedDocument) -> Design:
    """The checks against the documents go with the last one."""
    design = design.but(documents=[other for other in design.documents if other != document])
    return design if design.documents else design.without_measures(document_checks(design))


def document_checks(design: Design) -> list[Measure]:
    return [measure for measure in design.measures if isinstance(measure, Supported)]


def with_document_check(design: Design) -> Design:
    return design if document_checks(design) else design.with_measure(Supported(must_pass=True))


def variants_without_documents(workspace: Workspace, design: Design) -> list[Variant]:
    """Those that ask a model, and have a wording with no place for the documents."""
    entry = workspace.datasets.find(design.dataset)
    lacking = []
    for variant in variants_filled(design, entry.body if entry else None):
        if not variant.recorded and not all(map(_has_a_place, variant.wordings)):
            lacking.append(variant)
    return lacking


def with_documents_given(workspace: Workspace, sheet: Worksheet) -> Worksheet:
    """Each prompt that has no place for the documents gets them after its standing instructions."""
    if sheet.pasted:
        return sheet.but(pasted=sheet.pasted.but(ends_with_documents=True)).followed(workspace)
    lacking = [variant.name for variant in variants_without_documents(workspace, sheet.design)]
    variants = []
    for variant in sheet.design.variants:
        if variant.name in lacking:
            variant = variant.with_wordings(list(map(_with_a_place, variant.wordings)))
        variants.append(variant)
    return sheet.with_design(variants=variants)


def _has_a_place(wording: Template) -> bool:
    return DOCUMENTS in fields_used(wording.text)


def _with_a_place(wording: Template) -> Template:
    if _has_a_place(wording):
        return wording
    return wording.model_copy(update={"system": f"{wording.system.rstrip()}\n\n{{{{ {DOCUMENTS} }}}}".lstrip()})
