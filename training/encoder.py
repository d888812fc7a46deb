"""Rebuilds the two encoders in resources. Stopped, it goes on from the checkpoints in WORK.

python -m training.encoder DATA WORK
"""

import sys
from pathlib import Path

from training.corpus import FILES, read_corpus
from training.courses import Courses
from training.exporting import export
from training.network import Network
from training.student import fit_student
from training.teacher import taught
from workbench.studies.aljanaideh.corpus import TEST
from workbench.system import paths

ENGLISH = "sentence-transformers/all-MiniLM-L6-v2"
MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
_SHARED_LAYERS = 3  # stay as they are, so that what it learns in English holds in the other languages


def courses_from(data: Path, work: Path) -> Courses:
    work.mkdir(parents=True, exist_ok=True)
    corpora = {
        name: [each for each in read_corpus(data / "politeness" / file) if each.part != TEST]
        for name, file in FILES.items()
    }
    return Courses(data, [each for corpus in corpora.values() for each in corpus], taught(corpora, work))


def rebuild_english(courses: Courses, work: Path) -> None:
    network = Network(ENGLISH)
    for epoch in fit_student(network, courses.english(), work / "english.pt"):
        print(f"The English encoder has had {epoch} epochs.", flush=True)
    export(network, paths.resource("scorer"), work)


def rebuild_multilingual(courses: Courses, work: Path) -> None:
    network = Network(MULTILINGUAL)
    for part in (network.encoder.embeddings, *network.encoder.encoder.layer[:_SHARED_LAYERS]):
        part.requires_grad_(False)
    for epoch in fit_student(network, courses.multilingual(), work / "multilingual.pt"):
        print(f"The multilingual encoder has had {epoch} epochs.", flush=True)
    export(network, paths.resource("multilingual_scorer"), work, prune=True)


if __name__ == "__main__":
    data, work = map(Path, sys.argv[1:3])
    courses = courses_from(data, work)
    rebuild_english(courses, work)
    rebuild_multilingual(courses, work)
