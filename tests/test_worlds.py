"""One seeded playing of each world and its twin. tests/benchmarks/worlds.py has the rates."""

import contextlib

import pytest

from tests.support.worlds import WORLDS
from tests.support.worlds.stage import Stage, headline, recommends


@pytest.fixture
def stage(tmp_path, services, server):
    with contextlib.closing(Stage(tmp_path, services, server, seed=1)) as made:
        yield made


@pytest.mark.parametrize("world", WORLDS, ids=lambda world: world.play.__name__)
def test_the_headline_is_not_misled(stage, world):
    document = world.play(stage, has_gain=False)
    assert not world.is_wrong(document), headline(document)
    assert recommends(document) or not headline(document).startswith(("Use ", "Rewrite did better"))


@pytest.mark.parametrize("world", WORLDS, ids=lambda world: world.play.__name__)
def test_a_real_gain_is_found(stage, world):
    document = world.play(stage, has_gain=True)
    assert world.is_found(document), headline(document)
