"""Fetches the real models that the tests use, before the tests' clock starts."""

from workbench.cli.terminal import watched
from workbench.politeness.english_model import english_model
from workbench.providers.builtin import builtin_models

if __name__ == "__main__":
    print("Fetching the grammar model and the built-in model, unless they are here already", flush=True)
    with watched() as progress:
        english_model(progress)
        next(iter(builtin_models().values())).fetch(progress)
