"""Public sets that Tonebench can download."""

import functools
import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from workbench.datasets.table import DatasetError
from workbench.system import paths
from workbench.system.downloads import Remote, download
from workbench.system.progress import Progress
from workbench.system.safe_writes import save_text
from workbench.system.text.phrases import listing


@dataclass(frozen=True, slots=True)
class PublicSet:
    """An entry of `resources/catalogue.yaml`."""

    key: str
    name: str
    about: str
    credit: str
    rows: int
    remote: Remote
    references: Remote | None = None  # MT-Bench keeps its reference answers in a file of their own

    @property
    def path(self) -> Path:
        return paths.cache() / "datasets" / (self.key + Path(self.remote.url).suffix)

    def fetch(self, progress: Progress) -> Path:
        if not self.references:
            return download(self.remote, self.path, self.name, progress)
        if not self.path.exists():
            questions = self._lines(self.remote, ".questions", progress)
            answers = self._lines(self.references, ".references", progress)
            references = {answer["question_id"]: answer["choices"][0]["turns"] for answer in answers}
            for question in questions:
                question["reference"] = references.get(question["question_id"])
            save_text(self.path, "".join(json.dumps(question) + "\n" for question in questions))
        return self.path

    def _lines(self, remote: Remote, suffix: str, progress: Progress) -> list[Any]:
        file = download(remote, self.path.with_suffix(suffix), self.name, progress)
        return [json.loads(line) for line in file.read_bytes().splitlines()]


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
            Remote(*entry["references"]) if "references" in entry else None,
        )
        for key, entry in paths.yaml_resource("catalogue.yaml").items()
    }


def public_set(key: str) -> PublicSet:
    if key not in catalogue():
        raise DatasetError(f"The catalogue has no “{key}”. Choose {listing(catalogue(), 'or')}.")
    return catalogue()[key]
