"""A published model that is downloaded once, and converted to the one file that we run."""

import shutil
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from workbench.system.children import Child, ChildEnded
from workbench.system.downloads import DownloadError, Remote, download, exclusively
from workbench.system.progress import Progress


def remotes(entry: Mapping[str, Any]) -> dict[str, Remote]:
    """Of an entry in a resource file, which has `from`, and `files` with each one's size and hash."""
    return {file: Remote(f"{entry['from']}/{file}", *facts) for file, facts in entry["files"].items()}


def megabytes(files: Mapping[str, Remote]) -> int:
    return round(sum(remote.size for remote in files.values()) / 1e6)


def prepare(
    name: str, files: Mapping[str, Remote], path: Path, convert: Callable[[tuple[Path, Path]], None], progress: Progress
) -> None:
    """Unless `path` exists. `convert` gets the folder of downloads and the file to write, in a child process."""
    if path.exists():
        return
    with exclusively(path, name, progress):
        if path.exists():
            return
        source, converter = path.with_name(f"{path.stem}-source"), Child(convert)
        for file, remote in files.items():
            download(remote, source / file, name, progress)
        progress.report(f"Preparing {name}")
        try:
            converter.call((source, source / path.name), seconds=900, progress=progress)
        except ChildEnded as error:
            raise DownloadError(f"{name} could not be prepared. Close other programs, then try again.") from error
        finally:
            converter.stop()
        (source / path.name).replace(path)
        shutil.rmtree(source, ignore_errors=True)
