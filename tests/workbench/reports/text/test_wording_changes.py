"""What the one-page summary says of where two prompts differ."""

import pytest

from tests.support.experiments import design_for, model_at
from workbench.experiments.plan import plan_of
from workbench.reports.text.history.wordings import wording_changes

CURRENT = "Be brief. Never promise a refund. Thank the customer for writing to us.\n{{ question }}"


@pytest.mark.parametrize(
    ("rewrite", "said"),
    [
        (
            "Thank the customer for writing to us. Be warm. Never promise a refund.\n{{ question }}",
            ["Rewrite says: “Be warm.”", "Current says: “Be brief.”"],
        ),
        (
            "1. Never promise a refund.\n2. Be brief.\n- Thank the customer for writing to us.\n{{ question }}",
            ["Rewrite has the same sentences as Current, arranged differently."],
        ),
    ],
)
def test_a_sentence_that_only_moved_is_no_difference(workspace, server, run, rewrite, said):
    design = design_for(workspace, [model_at(server)], 2, wordings={"Current": CURRENT, "Rewrite": rewrite})
    assert wording_changes(plan_of(workspace.runs.get(run(design)[0]))) == said
