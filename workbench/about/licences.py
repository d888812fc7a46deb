"""The licences of what Tonebench is made of, read from what is installed so that the list cannot go out of date."""

import platform
import re
import sys
import sysconfig
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path

from workbench.politeness.english_model import FOLDER
from workbench.system import paths

_LICENCE_FILE = re.compile(r"(?!.*\.pyc?$).*(licen[cs]e|copying|notice)", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class LicensedPart:
    """A library, model or data set that Tonebench ships, with its licence."""

    name: str
    terms: str  # in a few words
    about: str = ""
    files: tuple[Path, ...] = ()

    def text(self) -> str:
        texts = [file.read_text(encoding="utf-8", errors="replace") for file in self.files]
        return "\n\n".join(filter(None, [self.about, *texts])) or self.terms


def licensed_parts() -> list[LicensedPart]:
    """Those with a notice of our own come first, Qt at the top."""
    folder, notices = paths.resource("licences"), paths.yaml_resource("notices.yaml")
    qt = metadata.version("PySide6_Essentials")
    found = [
        LicensedPart(notice["name"], notice["terms"], notice["about"].format(qt=qt), _existing(notice.get("files", [])))
        for notice in notices
    ]
    found.append(LicensedPart(f"Python {platform.python_version()}", "PSF-2.0", files=python_licence()))
    libraries = {library.name: _library(library) for library in metadata.distributions()}
    system = [LicensedPart(file.stem, "A system library", files=(file,)) for file in folder.glob("lib*.txt")]
    return found + sorted([*libraries.values(), *system], key=lambda part: part.name.casefold())


def python_licence() -> tuple[Path, ...]:
    """In an installer's bundle, else beside the standard library, else beside the interpreter as on Windows."""
    folders = paths.resource("python"), Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix)
    return tuple(file for folder in folders if (file := folder / "LICENSE.txt").exists())[:1]


def _existing(names: list[str]) -> tuple[Path, ...]:
    return tuple(path for name in names if (path := paths.resource(name.format(english=FOLDER))).exists())


def _library(library: metadata.Distribution) -> LicensedPart:
    facts = library.metadata
    classified = [
        classifier.rpartition(":: ")[2]
        for classifier in facts.get_all("Classifier", [])
        if classifier.startswith("License")
    ]
    named = [*facts.get_all("License-Expression", []), *classified, *facts.get_all("License", []), "See its text"]
    files = (Path(str(file.locate())) for file in library.files or () if _LICENCE_FILE.match(file.name))
    links = [*facts.get_all("Home-page", []), *facts.get_all("Project-URL", [])]
    terms = named[0].strip().partition("\n")[0][:60]
    texts = tuple(filter(Path.is_file, files)) or _existing(["licences/Apache-2.0.txt"] * ("Apache" in terms))
    return LicensedPart(f"{library.name} {library.version}", terms, "\n".join([terms, *links]), texts)
