"""Finds or fetches spaCy's small English model, which ConvoKit needs and PyPI does not carry."""

import importlib.util
import shutil
from pathlib import Path

from workbench.system import paths
from workbench.system.downloads import DownloadError, Remote, download, exclusively
from workbench.system.progress import Progress

_NAME = "en_core_web_sm"
_VERSION = "3.8.0"
FOLDER = f"{_NAME}-{_VERSION}"
_SHA256 = "27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121"
_TITLE = "the English grammar model"


def english_model(progress: Progress) -> str:
    """A folder for `spacy.load`."""
    if (bundled := paths.resource(FOLDER)).exists():
        return str(bundled)
    installed = importlib.util.find_spec(_NAME)
    if installed and installed.origin:
        return str(Path(installed.origin).with_name(FOLDER))
    folder = paths.cache() / FOLDER
    if not folder.exists():
        with exclusively(folder, _TITLE, progress):
            if not folder.exists():
                _fetch(folder, progress)
    return str(folder)


def _fetch(folder: Path, progress: Progress) -> None:
    import asyncio

    from rattler import package_streaming

    progress.report(f"Looking for {_TITLE}")
    work = folder.with_name(folder.name + "-unpacking")
    archive = download(asyncio.run(_locate()), work / "model.conda", _TITLE, progress)
    package_streaming.extract(archive, work / "package")
    (work / "package" / "site-packages" / _NAME / FOLDER).replace(folder)
    shutil.rmtree(work, ignore_errors=True)


async def _locate() -> Remote:
    import rattler

    gateway = rattler.Gateway(cache_dir=paths.cache() / "conda-forge")
    try:
        found = await gateway.query(["conda-forge"], ["noarch"], [f"spacy-model-{_NAME}"], recursive=False)
        [record, *_] = [package for channel in found for package in channel if package.sha256 == bytes.fromhex(_SHA256)]
    except Exception as error:  # rattler's errors share no base class
        raise DownloadError(
            f"The politeness score needs {_TITLE} (13 MB), which could not be downloaded. "
            "Check your internet connection, then try again."
        ) from error
    return Remote(record.url, record.size, _SHA256)
