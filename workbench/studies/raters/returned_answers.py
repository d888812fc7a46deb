"""Reads the files and codes that people send back, from the ranking survey or from rating a run."""

import email
import email.policy
from collections.abc import Sequence
from pathlib import Path
from typing import TypeVar

from workbench.datasets import read_file
from workbench.experiments.files.parser import read_text
from workbench.people.foreword import exclusions_in_words
from workbench.people.intake import Intake
from workbench.system.errors import UserError
from workbench.system.progress import Progress
from workbench.system.text.phrases import count, listing

_NAMED = 5

AnyIntake = TypeVar("AnyIntake", bound=Intake)


def take_answers(intake: AnyIntake, files: Sequence[Path], pasted: str, progress: Progress) -> AnyIntake:
    """One bad file does not keep the others out."""
    if pasted and not intake.read_codes(pasted, "the pasted text"):
        raise UserError("The clipboard has no answer code. A code starts with TB-.")
    for done, path in enumerate(files):
        progress.report("Reading the answers", done, len(files))
        try:
            if path.suffix.lower() not in {".txt", ".eml"} or not intake.read_codes(_text_of(path), path.name):
                intake.read_table(read_file(path), path.name)
        except UserError:
            intake.unreadable.append(path.name)
    return intake


def summary(intake: Intake) -> str:
    added = sum(not person.excluded for person in intake.people.values())
    said = [f"Added {count(added, 'person', 'people')}.", exclusions_in_words(intake.people.values())]
    for kind, sources in intake.problems.items():
        more = [f"{len(sources) - _NAMED} more"] if len(sources) > _NAMED else []
        if sources:
            said.append(f"{kind}: {listing([*sources[:_NAMED], *more])}.")
    return " ".join(filter(None, said))


def _text_of(path: Path) -> str:
    """Of a saved mail, its plain parts and attachments as they were written."""
    text = read_text(path)
    if path.suffix.lower() != ".eml":
        return text
    parts = email.message_from_string(text, policy=email.policy.default).walk()
    contents = [part.get_payload(decode=True) for part in parts if part.get_content_type() == "text/plain"]
    return "\n;\n".join(content.decode(errors="replace") for content in contents if isinstance(content, bytes)) or text
