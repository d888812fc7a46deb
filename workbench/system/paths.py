"""Where per-user files, downloads and bundled resources live."""

import os
from pathlib import Path
from typing import Any

import platformdirs

import resources


def home() -> Path:
    return Path(os.environ.get("TONEBENCH_HOME") or platformdirs.user_data_dir("Tonebench", appauthor=False))


def cache() -> Path:
    return Path(os.environ.get("TONEBENCH_CACHE") or platformdirs.user_cache_dir("Tonebench", appauthor=False))


def default_workspace() -> Path:
    return home() / "My workspace.tonebench"


def resource(name: str) -> Path:
    return Path(resources.__file__).parent / name


def yaml_resource(name: str) -> Any:
    import yaml

    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    return yaml.load(resource(name).read_text(encoding="utf-8"), loader)
