"""The documents that an experiment file names, and those that are saved beside one."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from workbench.documents import DOCUMENT_SUFFIXES, TEXT_SUFFIXES, DocumentError
from workbench.experiments.design import AttachedDocument, keep_file
from workbench.store import Workspace
from workbench.system.progress import Progress
from workbench.system.safe_writes import save_text
from workbench.system.text.phrases import shorten, unused_name

_SAVED_AS_TEXT = re.compile(r"(?<=\.pdf)\.txt$|(?<=\.docx)\.txt$", re.IGNORECASE)
_UNFIT_FOR_A_NAME = re.compile(r'[\\/:*?"<>|\x00-\x1f]')


def import_document(
    workspace: Workspace, folder: Path, name: str, others: Sequence[AttachedDocument], progress: Progress
) -> AttachedDocument:
    """Someone else may have written the file, so it can have only a document in its own folder sent to a provider."""
    path = folder / name.replace("\\", "/")
    if not _is_inside(path, folder):
        raise DocumentError(
            f"The document {shorten(name, 120)} is outside the experiment file's folder, so it is not read. "
            "If it may be sent to the models, copy it into that folder, or attach it yourself in the window."
        )
    if path.suffix.lower() not in (*DOCUMENT_SUFFIXES, ".doc"):
        raise DocumentError(f"The document {shorten(name, 120)} is not named as a PDF, Word, Markdown or text file.")
    document = keep_file(workspace, path, others, progress)
    own_name = _SAVED_AS_TEXT.sub("", document.name)
    return document.but(name=unused_name(own_name, [other.name for other in others]))


def save_documents(workspace: Workspace, documents: Sequence[AttachedDocument], folder: Path) -> list[Path]:
    """Each as the text that was read from it. One that this workspace lacks gets a path, but no file."""
    paths: list[Path] = []
    for document in documents:
        name = _UNFIT_FOR_A_NAME.sub(" ", document.name)
        name = unused_name(name, [path.name.removesuffix(".txt") for path in paths])
        paths.append(folder / (name if name.lower().endswith(TEXT_SUFFIXES) else f"{name}.txt"))
        content = workspace.attachments.find(document.digest)
        if content is not None:
            save_text(paths[-1], content.decode())
    return paths


def _is_inside(path: Path, folder: Path) -> bool:
    """By its spelling first, since Windows would ask another computer about a path that leads there."""
    try:
        if not Path(os.path.normpath(path.absolute())).is_relative_to(os.path.normpath(folder.absolute())):
            return False
        return path.resolve().is_relative_to(folder.resolve())
    except (OSError, ValueError, RuntimeError):  # a name that no file can have, or links in a circle
        return False
