"""The built-in models' files: downloaded from their makers, then converted for llama.cpp."""

import functools
from dataclasses import dataclass
from pathlib import Path

from workbench.providers.builtin.conversion import convert
from workbench.system import paths, pretrained
from workbench.system.downloads import Remote
from workbench.system.errors import UserError
from workbench.system.phrasing import listing
from workbench.system.progress import Progress


@dataclass(frozen=True, slots=True)
class BuiltinModel:
    name: str
    about: str
    files: dict[str, Remote]

    @property
    def path(self) -> Path:
        return paths.cache() / "models" / f"{self.name}-Q8_0.gguf"

    @property
    def megabytes(self) -> int:
        return pretrained.megabytes(self.files)

    def fetch(self, progress: Progress) -> Path:
        pretrained.prepare(self.name, self.files, self.path, convert, progress)
        return self.path


@functools.cache
def builtin_models() -> dict[str, BuiltinModel]:
    return {
        name: BuiltinModel(name, entry["about"], pretrained.remotes(entry))
        for name, entry in paths.yaml_resource("builtin_models.yaml").items()
    }


def builtin_model(name: str) -> BuiltinModel:
    if name not in builtin_models():
        raise UserError(f"There is no built-in model “{name}”. Choose {listing(builtin_models(), 'or')}.")
    return builtin_models()[name]
