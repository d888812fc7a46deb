"""The files that the engine runs: a built-in model, downloaded and converted, or a GGUF file of the user's own."""

import functools
import hashlib
from dataclasses import dataclass
from pathlib import Path

from workbench.providers.builtin.conversion import convert
from workbench.system import paths, pretrained
from workbench.system.downloads import Remote
from workbench.system.errors import UserError, os_reason
from workbench.system.progress import Progress
from workbench.system.text.phrases import listing

GGUF = ".gguf"
_MARK = b"GGUF"
_HASHED = 2**20  # bytes at each end of a file, since all of it would take a minute


@dataclass(frozen=True, slots=True)
class BuiltinModel:
    """A small model that Tonebench downloads and converts by itself."""

    name: str
    about: str  # what it is good for, as measured
    memory: float  # in GB, while it answers
    context: int  # the most tokens that it can read and write in one call
    files: dict[str, Remote]

    if_it_fails = (
        "Its file may be damaged: under Models, choose Download again. Or memory is short: close other programs."
    )

    @property
    def path(self) -> Path:
        return paths.cache() / "models" / f"{self.name}-Q8_0{GGUF}"

    @property
    def megabytes(self) -> int:
        return pretrained.megabytes(self.files)

    @property
    def digest(self) -> str:
        return self.files["model.safetensors"].sha256

    @property
    def needs(self) -> str:
        download = "It is downloaded" if self.path.exists() else f"Its first use downloads {self.megabytes:,} MB"
        return f"{download}, and it needs {self.memory:g} GB of memory."

    def fetch(self, progress: Progress) -> Path:
        pretrained.prepare(self.name, self.files, self.path, convert, progress)
        return self.path


@dataclass(frozen=True, slots=True)
class OwnFile:
    """A GGUF file of the user's, which stays where it is."""

    path: Path

    about = "A model file of your own."
    if_it_fails = "The file may be incomplete, too large for this computer's memory, or of a kind that cannot chat."

    @property
    def name(self) -> str:
        return self.path.stem

    @property
    def digest(self) -> str:
        """It tells the cache when the file has been replaced by another."""
        return hashlib.sha256(self._sample()).hexdigest()

    @property
    def needs(self) -> str:
        if not self.path.is_file():
            return f"It is no longer at {self.path}."
        return (
            f"It is {self.path}, of {self.path.stat().st_size / 1e9:.1f} GB, and needs somewhat more memory than that."
        )

    def fetch(self, progress: Progress) -> Path:
        self._sample()
        return self.path

    def _sample(self) -> bytes:
        """Its size and its two ends. A file that is missing, or is no model, is refused."""
        try:
            with self.path.open("rb") as file:
                start = file.read(_HASHED)
                size = file.seek(0, 2)
                file.seek(max(0, size - _HASHED))
                end = file.read()
        except OSError as error:
            raise UserError(
                f"{self.path.name} cannot be read: {os_reason(error)}. If it has moved, add it again under Models."
            ) from error
        if not start.startswith(_MARK):
            raise UserError(f"{self.path.name} is not a GGUF model file. Its download may have gone wrong.")
        return b"%d %b %b" % (size, start, end)


Weights = BuiltinModel | OwnFile


@functools.cache
def builtin_models() -> dict[str, BuiltinModel]:
    return {
        name: BuiltinModel(
            name, entry["about"], memory=entry["memory"], context=entry["context"], files=pretrained.remotes(entry)
        )
        for name, entry in paths.yaml_resource("builtin_models.yaml").items()
    }


def runs_here(name: str) -> bool:
    """Whether a model's name alone says that it is for the built-in engine."""
    return name in builtin_models() or (name.lower().endswith(GGUF) and Path(name).is_file())


def weights_of(name: str) -> Weights:
    """`name` is a built-in model's, or the path of a file."""
    if name.lower().endswith(GGUF):
        return OwnFile(Path(name).expanduser())
    if name not in builtin_models():
        raise UserError(f"There is no built-in model “{name}”. Choose {listing(builtin_models(), 'or')}.")
    return builtin_models()[name]
