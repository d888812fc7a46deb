"""Reads the files and codes that people send back from the ranking survey."""

from collections.abc import Sequence
from pathlib import Path

from workbench.datasets import read_file
from workbench.experiments.files.parsing import read_text
from workbench.ladders.intake import Intake
from workbench.ladders.survey import Survey
from workbench.system.errors import UserError
from workbench.system.phrasing import count, listing
from workbench.system.progress import Progress

_NAMED = 5


def take_answers(survey: Survey, files: Sequence[Path], pasted: str, progress: Progress) -> Intake:
    """One bad file does not keep the others out."""
    intake = Intake(survey)
    if pasted and not intake.read_codes(pasted, "the pasted text"):
        raise UserError("The clipboard has no answer code. A code starts with TB-.")
    for done, path in enumerate(files):
        progress.report("Reading the answers", done, len(files))
        try:
            if path.suffix.lower() not in {".txt", ".eml"} or not intake.read_codes(read_text(path), path.name):
                intake.read_table(read_file(path), path.name)
        except UserError:
            intake.unreadable.append(path.name)
    return intake


def summary(intake: Intake) -> str:
    problems = {
        "Sent twice, and counted once": intake.doubles,
        "Incomplete, so only whole questions count": intake.incomplete,
        "From another survey": intake.foreign,
        "With no code and no columns such as “Q1 A”": intake.unreadable,
    }
    said = [
        f"{kind}: {listing([*sources[:_NAMED], *[f'{len(sources) - _NAMED} more'] * (len(sources) > _NAMED)])}."
        for kind, sources in problems.items()
        if sources
    ]
    return " ".join([f"Added {count(len(intake.answers), 'person', 'people')}.", *said])
