"""The manual's small, model-written corpus of formal and casual requests."""

from workbench.about import manual
from workbench.datasets import read_file


def requests():
    return read_file(manual.folder() / "examples" / "requests.csv")
