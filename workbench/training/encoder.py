"""Rebuilds resources/scorer. Stopped, it goes on from the checkpoints in WORK.

python -m workbench.training.encoder DATA WORK
"""

import sys
from pathlib import Path

from workbench.politeness.scorer import score_of_tone
from workbench.politeness.shouting import with_shouts_marked
from workbench.system import paths
from workbench.training import student
from workbench.training.corpus import FILES, read_corpus
from workbench.training.measuring import measures
from workbench.training.network import Network
from workbench.training.prompts import public_tasks
from workbench.training.teacher import taught


def rebuild(data: Path, work: Path) -> None:
    work.mkdir(parents=True, exist_ok=True)
    corpora = {name: read_corpus(data / "politeness" / file) for name, file in FILES.items()}
    lessons, network = taught(corpora, work), Network(student.ENCODER)

    def score(texts: list[str]) -> list[float]:
        return [score_of_tone(tone) for tone in network.predict([with_shouts_marked(text) for text in texts])]

    for epoch in student.fit_student(network, corpora, lessons, public_tasks(data), work):
        print(f"After epoch {epoch}, on the development part: {measures(score, corpora, 'development')}", flush=True)
    student.export(network, paths.resource("scorer"), work)


if __name__ == "__main__":
    rebuild(*map(Path, sys.argv[1:3]))
