"""The pictures of a dataset that was saved with an experiment file. They lie in a folder beside its rows."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from workbench.datasets.omissions import Omissions
from workbench.datasets.pictures.album import Album
from workbench.datasets.pictures.preparation import MEDIA_SUFFIXES, BadPicture
from workbench.system.progress import Progress

_PICTURE = re.compile(r'"digest":"([0-9a-f]{32})","media_type":"([\w/]+)"')  # as `chat.stored` writes it


def folder_beside(data: Path) -> Path:
    return data.with_name(f"{data.stem.removesuffix(' data')} pictures")


def pictures_named(cells: Iterable[str]) -> Iterator[tuple[str, str]]:
    """The digest and the file's name of each, once."""
    seen = set()
    for cell in cells:
        for digest, media_type in _PICTURE.findall(cell):
            if digest not in seen:
                seen.add(digest)
                yield digest, digest + MEDIA_SUFFIXES.get(media_type, "")


def gather_saved(data: Path, cells: Iterable[str], album: Album, progress: Progress) -> list[str]:
    """Puts them into the album, and gives the warnings."""
    omissions = Omissions()
    for digest, name in pictures_named(cells):
        progress.check()
        reference = f"{folder_beside(data).name}/{name}"
        try:
            if album.add_named(reference).digest != digest:
                omissions.add("picture", "that was changed since it was saved", reference)
        except BadPicture as error:
            omissions.add("picture", f"that {error}", reference)
    return omissions.sentences
