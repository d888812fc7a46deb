"""Situations with a planted truth, each with a twin in which the rewrite really is better."""

from tests.support.worlds.challenges import CHALLENGES
from tests.support.worlds.traps import TRAPS

WORLDS = [*TRAPS, *CHALLENGES]
