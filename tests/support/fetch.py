"""Fetches the real models that the tests use, before the tests' clock starts."""

from workbench.cli.terminal import watched
from workbench.politeness.english_model import english_model
from workbench.providers.builtin import builtin_models
from workbench.starters.ready_made import SMALLEST_MODEL, USUAL_MODEL
from workbench.studies.aljanaideh.models.encoders import encoders

if __name__ == "__main__":
    print("Fetching the grammar model, the Lab's encoder and two built-in models, unless they are here", flush=True)
    with watched() as progress:
        english_model(progress)
        encoders()["minilm"].fetch(progress)
        for name in (SMALLEST_MODEL, USUAL_MODEL):
            builtin_models()[name].fetch(progress)
