"""A file, a folder or pasted text as a dataset's rows, with its conversations cut into items and its pictures found."""

from dataclasses import replace
from pathlib import Path

from workbench.datasets.formats.allowance import Allowance
from workbench.datasets.layouts.chats.reader import LogReader
from workbench.datasets.layouts.file_layout import SourceFile
from workbench.datasets.pictures.album import Album
from workbench.datasets.pictures.columns import doubts_about_pictures, picture_column, table_of_folder, with_pictures
from workbench.datasets.pictures.saved import gather_saved
from workbench.datasets.reader import SUFFIXES, opening, read_pasted, table_in
from workbench.datasets.roles.stored_columns import stored_columns
from workbench.datasets.table import DatasetError, ReadOptions, Table
from workbench.system.progress import Progress
from workbench.system.text.phrases import count

DATA_SUFFIXES = (*SUFFIXES, ".zip")


def read_data(path: Path, options: ReadOptions | None = None, progress: Progress | None = None) -> Table:
    options = options or ReadOptions()
    progress = progress or Progress()
    with opening(path, progress):
        if path.is_dir():
            album = Album(path, allows_outside=options.allows_outside)
            return _with_album(table_of_folder(path, album, progress), album, options)
        album = Album(path.parent, allows_outside=options.allows_outside)
        source = SourceFile(path, Allowance.of(path), progress)
        logs = LogReader(source, options, album)
        table = logs.from_export() or logs.from_stream()
        if table is None:
            table = table_in(path, options, progress)
            table = logs.from_table(table) or table
        return _with_album(_with_its_pictures(table, source, album, options), album, options)


def read_pasted_data(text: str, options: ReadOptions, progress: Progress) -> Table:
    album = Album(None, allows_outside=options.allows_outside)
    source = SourceFile(Path("Pasted rows"), Allowance(len(text)), progress)
    table = read_pasted(text, options, progress)
    table = LogReader(source, options, album).from_table(table) or table
    return _with_album(_with_its_pictures(table, source, album, options), album, options)


def _with_its_pictures(table: Table, source: SourceFile, album: Album, options: ReadOptions) -> Table:
    stored = {} if table.log else stored_columns(table)
    places = [table.columns.index(stored[role]) for role in ("history", "attachment") if role in stored]
    if places:
        cells = (row[place] for row in table.rows for place in places)
        table.warnings += gather_saved(source.path, cells, album, source.progress)
    has_them = places or table.roles.get("attachment") or (table.log and table.log.used.speaker)
    if has_them:
        return table
    column = picture_column(table, album, options.attachment)
    if column and column != table.roles.get("question"):
        return with_pictures(table, column, album, source.progress)
    if options.attachment is None:
        table.warnings += doubts_about_pictures(table)
    return table


def _with_album(table: Table, album: Album, options: ReadOptions) -> Table:
    outside = list(album.outside)
    if outside and not options.can_ask:
        raise DatasetError(
            f"It names {count(len(outside), 'picture')} outside its own folder, such as {outside[0]}. "
            "Move the pictures into its folder, or import it in the window, which asks you first. "
            "To go without them, give `attachment: null`."
        )
    return replace(table, pictures=album, outside=outside)
