"""The built-in models' files: downloaded from their makers, then converted for llama.cpp."""

import functools
import shutil
from dataclasses import dataclass
from pathlib import Path

from workbench import paths
from workbench.children import Child, ChildEnded
from workbench.downloads import DownloadError, Remote, download, exclusively
from workbench.errors import UserError
from workbench.phrasing import listing
from workbench.progress import Progress
from workbench.providers.builtin.conversion import convert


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
        return round(sum(remote.size for remote in self.files.values()) / 1e6)

    def fetch(self, progress: Progress) -> Path:
        if not self.path.exists():
            with exclusively(self.path, self.name, progress):
                if not self.path.exists():
                    self._build(progress)
        return self.path

    def _build(self, progress: Progress) -> None:
        source = self.path.with_name(self.name)
        for name, remote in self.files.items():
            download(remote, source / name, self.name, progress)
        progress.report(f"Preparing {self.name}")
        converter = Child(convert)
        try:
            converter.call((source, source / "model.gguf"), seconds=900, progress=progress)
        except ChildEnded as error:
            raise DownloadError(f"{self.name} could not be prepared. Close other programs and try again.") from error
        finally:
            converter.stop()
        (source / "model.gguf").replace(self.path)
        shutil.rmtree(source, ignore_errors=True)


@functools.cache
def builtin_models() -> dict[str, BuiltinModel]:
    return {
        name: BuiltinModel(
            name,
            entry["about"],
            {file: Remote(f"{entry['from']}/{file}", *facts) for file, facts in entry["files"].items()},
        )
        for name, entry in paths.yaml_resource("builtin_models.yaml").items()
    }


def builtin_model(name: str) -> BuiltinModel:
    if name not in builtin_models():
        raise UserError(f"There is no built-in model “{name}”. Choose {listing(builtin_models(), 'or')}.")
    return builtin_models()[name]
