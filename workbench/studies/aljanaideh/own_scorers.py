"""The classifiers of a workspace's studies, as scorers."""

import hashlib
from functools import partial
from typing import TYPE_CHECKING

from workbench.runs.services import Services
from workbench.store import Entry, Workspace
from workbench.studies.aljanaideh.parser import Parser
from workbench.studies.aljanaideh.shelf import LabStudies
from workbench.studies.aljanaideh.study import Study
from workbench.system.progress import Progress

if TYPE_CHECKING:
    from workbench.studies.aljanaideh.models.classifier import ClassifierScorer
    from workbench.studies.aljanaideh.models.features import Observed


def scorer_of(workspace: Workspace, services: Services, entry: Entry[Study]) -> "ClassifierScorer":
    """It marks acts by rule, whatever it was trained with: a gauge cannot pay for a call at each keystroke."""
    from workbench.studies.aljanaideh.models.classifier import ClassifierScorer
    from workbench.studies.aljanaideh.models.encoders import encoders
    from workbench.studies.aljanaideh.models.features import Observed

    def observe(text: str, progress: Progress) -> "Observed":
        [(strategies, acts)] = services.helper(Parser).read([text], progress)
        return Observed(text, strategies, acts, encoders()[entry.body.recipe.encoder].embed(text, progress))

    # Ladders store the key, so it leaves out what studies of earlier releases did not have.
    study = entry.body.model_dump_json(exclude={"offered": True, "recipe": {"max_calls"}})
    digest = hashlib.sha256(study.encode()).hexdigest()[:8]
    return ClassifierScorer(
        f"lab-{entry.body.sides[1]}-{digest}",
        entry.body.sides,
        partial(LabStudies(workspace).classifier, entry.id),
        observe,
    )


def offer_scorers(workspace: Workspace, services: Services) -> None:
    """Those that the user saved in this workspace, in place of any other workspace's."""
    saved = [entry for entry in LabStudies(workspace).all() if entry.body.offered]
    services.scorers.set_own(
        [(f"{entry.name} ({entry.body.sides[1]})", scorer_of(workspace, services, entry)) for entry in saved]
    )
