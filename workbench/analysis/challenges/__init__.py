"""The ways in which a claim could be false. Each is one class, with its test and the verdict that it leaves.

docs/methods.md gives the tests, and how often they are wrong.
"""

from collections.abc import Sequence
from dataclasses import replace

from workbench.analysis.challenges.challenge import Challenge, Circumstances, Facts
from workbench.analysis.challenges.harm import HarmedGroup, OtherMeasures, RulesKept
from workbench.analysis.challenges.judges import JudgedItself, OnlyLength, OnlyOrder, PeopleAgree
from workbench.analysis.challenges.luck import ManyTries, RareLosses, RelatedItems
from workbench.analysis.challenges.reach import FewPassages, OneWording
from workbench.analysis.challenges.replies import MissingReplies, NoSkill, UnreadableReplies
from workbench.analysis.challenges.sittings import OneSitting, RawPlaceholder
from workbench.analysis.claims import Claim, Verdict
from workbench.analysis.evidence import Evidence
from workbench.analysis.questions import Question

# Of several that fail, the first gives the verdict: what spoils the scores, then harm, then doubt about a gain.
CHALLENGES: tuple[type[Challenge], ...] = (
    OneSitting,
    RawPlaceholder,
    OnlyOrder,
    JudgedItself,
    MissingReplies,
    UnreadableReplies,
    HarmedGroup,
    OtherMeasures,
    RulesKept,
    OnlyLength,
    NoSkill,
    RelatedItems,
    RareLosses,
    ManyTries,
    PeopleAgree,
    OneWording,
    FewPassages,
)


def challenged_claims(question: Question, measures: Sequence[Evidence], circumstances: Circumstances) -> list[Claim]:
    """The question's answers for every model. The first measure is the main one."""
    corrected = [measure.as_people_have_it for measure in measures]
    claims = []
    for model in measures[0].analysis.models:
        by_grader = question.claims(measures, model)
        carried = by_grader if corrected == list(measures) else question.claims(corrected, model)
        for claim, graders in zip(carried, by_grader, strict=True):
            claims.append(_challenged(claim, Facts(corrected[0], circumstances, graders)))
    return claims


def _challenged(claim: Claim, facts: Facts) -> Claim:
    met = [result for kind in CHALLENGES if (result := kind.test(claim, facts))]
    met.sort(key=lambda result: result.leaves is not Verdict.BREAKS_A_RULE)
    return replace(claim, challenges=tuple(met))


__all__ = ["CHALLENGES", "Challenge", "Circumstances", "challenged_claims"]
