"""What is best done after reading a finding."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from workbench.analysis.challenges.harm import HarmedGroup, RulesKept
from workbench.analysis.challenges.reach import OneWording
from workbench.analysis.claims import ChallengeResult, Claim, PairClaim, Verdict, successor_to_improve
from workbench.experiments.plan.parts import PromptVersion
from workbench.experiments.plan.plan import Plan
from workbench.reports.text.challenges import words_for
from workbench.reports.text.challenges.harm import group_in_words
from workbench.reports.text.challenges.luck import WordingWords
from workbench.reports.text.findings import Finding
from workbench.reports.text.steps import NextStep
from workbench.runs.results import Results
from workbench.store.runs.lookup import TrialFilter


@dataclass(frozen=True, slots=True)
class OfferedSteps:
    """The one step to offer first, and the others."""

    best: NextStep
    why: str
    others: list[NextStep]
    claim: Claim | None = None  # whose failed challenge they would settle
    challenge: ChallengeResult | None = None

    @property
    def items_in_all(self) -> int | None:
        """That would settle it, where that is known."""
        return self.challenge.items_to_settle if isinstance(self.challenge, RulesKept) else None


def next_steps(results: Results, findings: Sequence[Finding]) -> OfferedSteps | None:
    """None while the run still goes."""
    if results.provisional:
        return None
    usual = _usual(results)
    successor = successor_to_improve(results.decisions, results.analysis.setting.going)
    if successor and results.run:
        why = f"Other wordings may suit {successor.variant} better."
        return OfferedSteps(NextStep.IMPROVE_FOR_SUCCESSOR, why, usual)
    if rewrite_in(results):
        usual.append(NextStep.TAKE_REWRITE)
    for finding in findings:
        claim = finding.claims[0] if finding.claims else None
        problem = claim.gravest_problem if claim else None
        if claim and problem and (steps := steps_to_settle(results, claim, problem)):
            others = [step for step in (*steps.others, *usual) if step is not steps.best]
            return OfferedSteps(steps.best, steps.why, list(dict.fromkeys(others)), claim, problem)
    best, why = _best(results, findings)
    return OfferedSteps(best, why, [step for step in usual if step is not best])


def steps_to_settle(results: Results, claim: Claim, challenge: ChallengeResult) -> OfferedSteps | None:
    """None where nothing can be done from here, as with another tool's table."""
    words = words_for(challenge, claim, results.measures[0].analysis)
    steps = [step for step in words.steps if _is_possible(step, results)]
    if results.run is None or challenge.held:
        return None
    if isinstance(claim, PairClaim) and claim.variant in results.analysis.setting.recorded and challenge.is_about_harm:
        return OfferedSteps(NextStep.SEE_LOSSES, "Those replies show where the log fell short.", [], claim, challenge)
    best, *others = steps or [NextStep.RUN_AGAIN]
    why = words.why
    if not steps and results.analysis.setting.recorded:
        why = "More conversations from your log would settle it."
    return OfferedSteps(best, why, others, claim, challenge)


def losses_behind(results: Results, claim: Claim, challenge: ChallengeResult) -> tuple[str, TrialFilter]:
    """A measure's name, and the replies on which the claim's variant did worse on it."""
    analysis = results.measures[0].analysis
    if challenge.standings:
        analysis = challenge.standings[0].evidence.analysis
    variant = claim.variant if isinstance(claim, PairClaim) else claim.favourite or analysis.baseline
    trials = TrialFilter(analysis.variants.index(variant), analysis.models.index(claim.model))
    if isinstance(challenge, HarmedGroup):
        group = challenge.losses[0].group
        trials = replace(trials, positions=group.items, positions_named=group_in_words(group))
    if isinstance(claim, PairClaim):
        trials = replace(trials, moved=-1 if analysis.setting.gain(1) > 0 else 1)
    return analysis.measure, trials


def rewrite_in(results: Results) -> PromptVersion | None:
    """The run's last variant, if that is another version of the prompt that the one before it is."""
    plan = results.plan
    if plan is None or plan.compares_models or len(plan.asked_variants) != 2:
        return None
    first, last = (plan.prompt_versions.get(variant.name) for variant in plan.asked_variants)
    return last if first and last and first.prompt == last.prompt and first != last else None


def _is_a_rewrites_win(decision: PairClaim, plan: Plan) -> bool:
    """A win over a log says nothing of the current prompt, where that was asked too."""
    return decision.verdict is Verdict.BETTER and len(plan.variants) == 2 and len(plan.models) == 1


def _is_possible(step: NextStep, results: Results) -> bool:
    plan = results.plan
    if plan is None:
        return False
    main = results.measures[0]
    needs_a_log = bool(results.analysis.setting.recorded)  # drafted inputs have no recorded reply
    needs = {
        NextStep.SETTLE: main.evidence.reads_answers,
        NextStep.MANY_WORDINGS: not plan.varies_only_the_user,  # it rewords the prompt, and not the follow-ups
        NextStep.RETRY: any(measure.counts["failed"] for measure in results.measures) and not plan.package,
        NextStep.ADD_ITEMS: plan.items < plan.source.usable and not plan.sealing,
        NextStep.ADD_ROWS: (plan.items >= plan.source.usable or bool(plan.sealing)) and not needs_a_log,
        NextStep.CONFIRM: plan.items < plan.source.usable or not needs_a_log,
        NextStep.ANOTHER_JUDGE: plan.judge is not None,
        NextStep.CAP_LENGTH: not needs_a_log,  # a log's replies stay as long as they are
        NextStep.LIFT_LIMIT: any(model.max_tokens for model in plan.models),
    }
    return needs.get(step, True)


def _best(results: Results, findings: Sequence[Finding]) -> tuple[NextStep, str]:
    main = results.measures[0]
    plan = results.plan
    if plan is None or results.planned:
        return NextStep.WRITE_UP, "The document has the tests, the tables and the charts."
    if plan.package:
        return NextStep.ANOTHER_MODEL, "See whether the same holds for a model that you use."
    if plan.main.measure.by_people and not main.people:
        return NextStep.ASK_PEOPLE, "There is no finding until people have rated the replies."
    if len(results.analysis.variants) < 2:
        return NextStep.RUN_AGAIN, "Add a second wording, to have something to compare."
    if not any(finding.is_clear if results.needs_deciding else finding.found for finding in findings):
        if main.people and any(checked.judged.found for checked in main.people.checked):
            return NextStep.ASK_PEOPLE, "More ratings would show whether the judge is right."
        if _is_possible(NextStep.ADD_ITEMS, results):
            unused = plan.source.usable - plan.items
            return (
                NextStep.ADD_ITEMS,
                f"{unused:,} of your {main.analysis.setting.item}s are unused, and may settle it.",
            )
        if not main.analysis.setting.gain(1):
            return NextStep.WRITE_UP, "No clear difference is a result too. The document says how large one might be."
        return NextStep.RUN_AGAIN, "A larger sample, or wordings that differ more, would give a clearer answer."
    if rewrite_in(results) and any(_is_a_rewrites_win(decision, plan) for decision in results.decisions):
        return NextStep.TAKE_REWRITE, "It becomes the version in use under Prompts."
    wordings = (claim.met(OneWording) for finding in findings for claim in finding.claims if claim.stands)
    can_be_reworded = not results.needs_deciding and _is_possible(NextStep.MANY_WORDINGS, results)
    if can_be_reworded and any(challenge and not challenge.held for challenge in wordings):
        return NextStep.MANY_WORDINGS, WordingWords.why
    if results.needs_deciding:
        return NextStep.SAVE_SUMMARY, "It has the decision and its reasons, to show to a colleague."
    if plan.main.judge and not main.people:
        return NextStep.ASK_PEOPLE, "A model gave these scores. People's ratings of a sample show whether it was right."
    if NextStep.IMPROVE in _usual(results) and not results.analysis.wordings:
        return NextStep.IMPROVE, "Tonebench can search for a still better wording, and test it on fresh items."
    return NextStep.WRITE_UP, "The document has the method, the tests, the tables and the charts."


def _usual(results: Results) -> list[NextStep]:
    """What is always worth offering for a run of this kind."""
    if results.run is None:
        return []
    if results.compares_models:
        return [NextStep.SAVE_SUMMARY, NextStep.RUN_AGAIN]
    if results.plan and (results.plan.partner or results.plan.varies_only_the_user):
        return [NextStep.WRITE_UP, NextStep.RUN_AGAIN]
    if results.needs_deciding:
        return [NextStep.SAVE_SUMMARY, NextStep.RUN_AGAIN, NextStep.IMPROVE, NextStep.CHEAPER_MODEL]
    setting = results.measures[0].analysis.setting
    return [NextStep.IMPROVE] if setting.question.decides and setting.gain(1) else [NextStep.WRITE_UP]
