"""Fetches the real models that the tests use, before the tests' clock starts."""

from workbench.cli.terminal import watched
from workbench.lab.encoders import encoders
from workbench.politeness.english_model import english_model
from workbench.providers.builtin import builtin_models

if __name__ == "__main__":
    print(
        "Fetching the grammar model, the Lab's encoder and the built-in model, unless they are here already", flush=True
    )
    with watched() as progress:
        english_model(progress)
        encoders()["minilm"].fetch(progress)
        next(iter(builtin_models().values())).fetch(progress)
