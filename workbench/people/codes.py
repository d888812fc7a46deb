"""The code that a page gives a person to send back. resources/people_page.html writes it."""

import hashlib
import re
import secrets
from typing import NamedTuple

from pydantic import ValidationError

from workbench.people.foreword import Particulars

_CODE = re.compile(r"TB-([0-9a-f]{6})-([0-9a-z]{6})-([0-9-]*)(?:X([0-9a-f\s=>]*)Z)?", re.IGNORECASE)
_BREAK = re.compile(r"(?<=[-\d])\s+(?=-|\d{5})|(?<=-)\s+")  # mail breaks long lines


class Code(NamedTuple):
    """What one person's code holds once it has been read."""

    mark: str  # tells one task's answers from another's
    person: str
    parts: list[str]  # of digits
    particulars: Particulars | None  # None if the page had no foreword, or the code's end is lost


def new_mark() -> str:
    return secrets.token_hex(3)


def codes_in(text: str) -> list[Code]:
    return [
        Code(mark.lower(), person.lower(), digits.strip("-").split("-"), _particulars(ending))
        for mark, person, digits, ending in _CODE.findall(_BREAK.sub("", text))
    ]


def anonymous(identity: str) -> str:
    """It tells doubles, and nothing else."""
    return hashlib.sha256(identity.encode(errors="replace")).hexdigest()[:10]


def _particulars(ending: str) -> Particulars | None:
    try:
        return Particulars.model_validate_json(bytes.fromhex(re.sub(r"[\s=>]", "", ending)))
    except (ValueError, ValidationError):
        return None
