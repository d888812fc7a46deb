"""The ways in which a claim could be false. Each is a class in this package, with its test and its verdict.

docs/methods.md gives the tests, and docs/simulations.md how often they are wrong.
"""

from collections.abc import Sequence
from dataclasses import replace

from workbench.analysis.challenges.challenge import Challenge, Circumstances, Facts
from workbench.analysis.claims import Claim, Verdict
from workbench.analysis.evidence import Evidence
from workbench.analysis.questions import QUESTIONS
from workbench.analysis.setting import PlannedTests
from workbench.system.discovery import subclasses_in

CHALLENGES = sorted(subclasses_in(__name__, Challenge), key=lambda kind: kind.rank)


def challenged_claims(planned: PlannedTests, measures: Sequence[Evidence], circumstances: Circumstances) -> list[Claim]:
    """The question's answers for every model. The first measure is the main one."""
    question = QUESTIONS[planned.name]
    corrected = [measure.as_people_have_it for measure in measures]
    claims = []
    for model in measures[0].analysis.models:
        by_grader = question.claims(measures, model)
        carried = by_grader if corrected == list(measures) else question.claims(corrected, model)
        for claim, graders in zip(carried, by_grader, strict=True):
            claims.append(_challenged(claim, Facts(corrected[0], circumstances, graders)))
    return claims


def _challenged(claim: Claim, facts: Facts) -> Claim:
    results = [kind.test(claim, facts) for kind in CHALLENGES]
    met = [result for result in results if result]
    met.sort(key=lambda result: result.leaves is not Verdict.BREAKS_A_RULE)
    return replace(claim, challenges=tuple(met))


__all__ = ["CHALLENGES", "Challenge", "Circumstances", "challenged_claims"]
