"""A search keeps the user's rules."""

import pytest

from tests.support.experiments import model_at
from tests.support.scenarios.searching import MATERIAL, search_design, search_with

RULE = "Never ask for a password."
WORDINGS = {"Mine": f"Pick one. {RULE}{MATERIAL}"}


@pytest.mark.parametrize(("free", "wins"), [([], False), (["a password"], True)])
def test_a_better_wording_that_drops_a_rule_wins_only_if_the_rule_was_freed(workspace, services, server, free, wins):
    writer = model_at(server, "writer")
    design = search_design(workspace, server, WORDINGS, writer=writer, candidates=4, free=free)
    search, _ = search_with(workspace, services, design)
    assert (search.winner is not None and RULE not in search.winner.variant.template.text) == wins
    asked = [seen.text for seen in server.seen if seen.body["model"] == "test-model"]
    assert all(RULE in text for text in asked) != wins
