"""A small, model-written corpus of formal and casual requests."""

from pathlib import Path

from workbench.datasets import read_file


def requests():
    return read_file(Path(__file__).with_name("requests.csv"))
