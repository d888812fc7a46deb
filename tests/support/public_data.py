"""Finds the public data that some tests and benchmarks read. None of it is in the repository.

python -m tests.support.public_data     downloads the sets that the catalogue has
"""

import os
from pathlib import Path

import pytest

from tests.support.samples.twins import write_twins
from workbench.cli.terminal import watched
from workbench.datasets.public_sets import catalogue

FOLDER = Path(os.environ.get("TONEBENCH_DATA") or Path(__file__).resolve().parents[3] / "shared" / "data")

# Where the catalogue's cache has each file. It is looked up now, since tests point the cache elsewhere.
_CACHED = {
    "airline-tweets/tweets.csv": catalogue()["airline-tweets"].path,
    "arc/ARC-Challenge-Test.jsonl": catalogue()["arc-challenge"].path,
    "cosmos-qa/valid.csv": catalogue()["cosmos-qa"].path,
    "gsm8k/test.jsonl": catalogue()["gsm8k"].path,
    "mmlu/astronomy_test.csv": catalogue()["mmlu"].path,
    "mt-bench/question.jsonl": catalogue()["mt-bench"].path.with_suffix(".questions"),
    "mt-bench/reference_answer.jsonl": catalogue()["mt-bench"].path.with_suffix(".references"),
    "politeness/stack-exchange.annotated.csv": catalogue()["stack-exchange-politeness"].path,
    "politeness/wikipedia.annotated.csv": catalogue()["wikipedia-politeness"].path,
}


def public_file(name):
    """From the data folder, or else from the catalogue's cache. The test is skipped if it is in neither."""
    for path in (FOLDER / name, _CACHED.get(name)):
        if path and path.exists():
            return path
    pytest.skip(f"{name} is not here; docs/architecture.md says how to get the public data")


class Published:
    """The public data itself. `Twin` has the same methods."""

    def file(self, name):
        return public_file(name)

    def folder(self, *needed):
        """For code that reads several files by their names."""
        for name in needed:
            if not (FOLDER / name).exists():
                pytest.skip(f"{name} is not in {FOLDER}; docs/architecture.md says how to get the public data")
        return FOLDER

    def either(self, *, published, twin):
        """A fact about the data, such as its number of rows."""
        return published


class Twin:
    """Small, model-written files of the same names and layouts, which every clone has."""

    def __init__(self, folder):
        self._folder = folder
        write_twins(folder)

    def file(self, name):
        return self._folder / name

    def folder(self, *needed):
        return self._folder

    def either(self, *, published, twin):
        return twin


if __name__ == "__main__":
    with watched() as progress:
        for each in catalogue().values():
            print(each.fetch(progress))
