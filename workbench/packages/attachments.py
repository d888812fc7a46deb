"""A run's pictures and documents, which go into its package only if the user says so."""

import base64
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from workbench.store import Workspace
from workbench.system import limits
from workbench.system.progress import Progress
from workbench.system.text.phrases import count, first_few, shorten

_MOST_NAMED = 6


@dataclass(frozen=True, slots=True)
class Included:
    """What the user lets into a package."""

    data: bool = True
    documents: bool = False
    pictures: bool = False  # only with the data


@dataclass(frozen=True, slots=True)
class AttachedFile:
    """A picture or a document that a run used."""

    name: str
    digest: str
    size: int | None  # in bytes; None if the workspace does not have it


def are_at_hand(files: list[AttachedFile]) -> bool:
    return bool(files) and all(file.size is not None for file in files)


def files_in_words(files: list[AttachedFile], noun: str) -> str:
    """With their names and sizes."""
    if not are_at_hand(files):
        return (
            f"This workspace lacks the {noun}s: {first_few((shorten(file.name, 40) for file in files), _MOST_NAMED)}."
        )
    named = [f"{shorten(file.name, 40)} ({_size(file.size or 0)})" for file in files]
    if len(files) == 1:
        return f"{named[0]}."
    total = f", {_size(sum(file.size or 0 for file in files))} in all" if len(files) > _MOST_NAMED else ""
    return f"{count(len(files), noun)}{total}: {first_few(named, _MOST_NAMED)}."


def as_lines(workspace: Workspace, files: Iterable[AttachedFile]) -> Iterator[bytes]:
    """One for each, in base64. Opening a package reads these, and never the files beside its experiment file."""
    for file in files:
        yield base64.b64encode(workspace.attachments.find(file.digest) or b"") + b"\n"


def add_lines(workspace: Workspace, lines: Iterable[bytes], progress: Progress) -> None:
    """Each is kept under the digest of what it really holds, so it cannot pass for another."""
    for line in lines:
        progress.report("Reading the pictures and documents")
        content = base64.b64decode(line.strip(), validate=True)
        if len(content) > max(limits.PICTURE_BYTES, limits.DOCUMENT_BYTES):
            raise ValueError("An attachment is too large.")
        workspace.attachments.add(content)


def _size(size: int) -> str:
    return f"{size / 10**6:,.1f} MB" if size >= 10**6 else f"{max(1, round(size / 1000)):,} kB"
