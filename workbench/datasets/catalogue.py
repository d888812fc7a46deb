"""Public sets that Tonebench can download."""

import functools
from dataclasses import dataclass
from pathlib import Path

from workbench import paths
from workbench.datasets.table import DatasetError
from workbench.downloads import Remote, download
from workbench.phrasing import listing
from workbench.progress import Progress


@dataclass(frozen=True, slots=True)
class PublicSet:
    key: str
    name: str
    about: str
    credit: str
    rows: int
    remote: Remote

    @property
    def path(self) -> Path:
        return paths.cache() / "datasets" / (self.key + Path(self.remote.url).suffix)

    def fetch(self, progress: Progress) -> Path:
        return download(self.remote, self.path, self.name, progress)


@functools.cache
def catalogue() -> dict[str, PublicSet]:
    return {
        key: PublicSet(
            key,
            entry["name"],
            entry["about"],
            f"{entry['credit']}. Licence: {entry['licence']}.",
            entry["rows"],
            Remote(entry["url"], entry["bytes"], entry["sha256"]),
        )
        for key, entry in paths.yaml_resource("catalogue.yaml").items()
    }


def public_set(key: str) -> PublicSet:
    if key not in catalogue():
        raise DatasetError(f"The catalogue has no “{key}”. Choose {listing(catalogue(), 'or')}.")
    return catalogue()[key]
