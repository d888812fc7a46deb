"""A table's column of picture files, or a folder of them, as cells that name pictures in an album."""

import os
import re
from dataclasses import replace
from pathlib import Path

from workbench.chat.stored import dump_pictures
from workbench.datasets.cells import turns_in
from workbench.datasets.formats.allowance import check_row_count
from workbench.datasets.omissions import Omissions
from workbench.datasets.pictures.album import Album
from workbench.datasets.pictures.preparation import PICTURE_SUFFIXES, BadPicture
from workbench.datasets.table import DatasetError, Table
from workbench.system.progress import Progress
from workbench.system.text.phrases import count

_SAMPLE = 200
_ENDINGS = "|".join(suffix.removeprefix(".") for suffix in PICTURE_SUFFIXES)
_AFTER_A_FILE = re.compile(rf"(\.(?:{_ENDINGS}))\s*[,;|]\s*", re.IGNORECASE)
_NAMES_A_PICTURE = re.compile(rf"\Adata:image/|\.(?:{_ENDINGS})(?:\?\S*)?[\"'\]\s]*\Z", re.IGNORECASE)


def references_in(cell: str) -> list[str]:
    """A cell may name several pictures: in a list, on several lines, or with a comma or a semicolon between them."""
    references = []
    for text in turns_in(cell.strip()):
        lines = [text] if text.startswith("data:") else _AFTER_A_FILE.sub("\\1\n", text).splitlines()
        references += [line.strip().strip('"') for line in lines if line.strip()]
    return references


def picture_column(table: Table, album: Album, given: str | None) -> str | None:
    """The first whose cells name pictures that can be had. `given` is empty if the user has said that none does."""
    if given is not None:
        return table.named(given) if given else None
    for column, cells in _columns_of_pictures(table).items():
        if any(album.could_have(reference) for cell in cells for reference in references_in(cell)):
            return column
    return None


def doubts_about_pictures(table: Table) -> list[str]:
    """For a table in which `picture_column` found none."""
    return [
        f"“{column}” names pictures that are not in this file's folder, so the model sees none of them. "
        "Put the pictures there, and give their files' names. No address is fetched."
        for column in _columns_of_pictures(table)
    ]


def _columns_of_pictures(table: Table) -> dict[str, list[str]]:
    rows = table.rows[:: len(table.rows) // _SAMPLE + 1]
    found = {}
    for place, column in enumerate(table.columns):
        cells = [row[place].strip() for row in rows if row[place].strip()]
        named = [cell for cell in cells if _NAMES_A_PICTURE.search(cell[:20]) or _NAMES_A_PICTURE.search(cell[-300:])]
        if len(named) > len(cells) / 2:
            found[column] = named
    return found


def with_pictures(table: Table, column: str, album: Album, progress: Progress) -> Table:
    """A row whose picture cannot be had is left out, since its question would make no sense."""
    place = table.columns.index(column)
    omissions = Omissions()
    rows = []
    for number, row in enumerate(table.rows):
        progress.report("Reading the pictures", number, len(table.rows))
        references = references_in(row[place])
        pictures = []
        causes = {}
        for reference in references:
            try:
                pictures.append(album.add_named(reference))
            except BadPicture as error:
                causes[reference] = f"whose picture {error}"
        if causes:
            reference, cause = next(iter(causes.items()))
            omissions.add("row", cause, f"row {number + 1:,}" if reference.startswith("data:") else reference)
        else:
            rows.append([*row[:place], dump_pictures(pictures) or "", *row[place + 1 :]])
    if not rows and not album.outside:
        raise DatasetError(f"No picture in “{column}” can be used. {' '.join(omissions.sentences)}")
    warnings = table.warnings + omissions.sentences
    return replace(table, rows=rows, warnings=warnings, roles={**table.roles, "attachment": column})


def table_of_folder(folder: Path, album: Album, progress: Progress) -> Table:
    """A row for each picture. The name of the subfolder that it is in is its label."""
    rows = []
    others = 0
    for parent, subfolders, names in os.walk(folder):
        progress.check()
        subfolders[:] = sorted(name for name in subfolders if not name.startswith((".", "__MACOSX")))
        for name in sorted(name for name in names if not name.startswith(".")):
            file = Path(parent, name).relative_to(folder)
            if file.suffix.lower() in PICTURE_SUFFIXES:
                shown = file.as_posix().encode(errors="replace").decode()
                rows.append([shown, f"./{shown}", Path(shown).parent.name])
            else:
                others += 1
        check_row_count(len(rows))
    if not rows:
        raise DatasetError("There are no pictures in this folder. To import a table, choose its file.")
    table = Table(["file", "picture", "label"], rows, roles={"id": "file", "question": None})
    if len({row[2] for row in rows} - {""}) < 2:
        table = replace(table, columns=table.columns[:2], rows=[row[:2] for row in rows])
    if others:
        table.warnings.append(f"Left out {count(others, 'file that is no picture', 'files that are no pictures')}.")
    return with_pictures(table, "picture", album, progress)
