"""What a finding rests on, for someone who asks whether to trust it, and what it cost."""

from workbench.experiments.plan import plan_of
from workbench.providers.catalog.prices import price_of
from workbench.runs.results import Results
from workbench.store import Run
from workbench.system.phrases import count, listing, money

_LUCK = "Luck is allowed for: a difference is called clear only if chance would give it in under 1 run of 20."
_NOTHING_FOUND = (
    "No difference was found on the main measure, which does not show that there is none. With this many items a "
    "small one can be missed; the Finding says how large it might be."
)


def grounds_of(results: Results) -> list[str]:
    said = [_amount(results), _LUCK, _scorer(results), _reach(results)]
    question = results.analysis.setting.question
    seeks_a_difference = results.analysis.comparisons and not question.has_margin and not question.needs_a_column
    if seeks_a_difference and not any(claim.finds_a_difference for claim in results.claims):
        said.append(_NOTHING_FOUND)
    return said


def _amount(results: Results) -> str:
    scores = results.trials["score"]
    unscored = int(scores.isna().sum())
    scored = count(len(scores) - unscored, "scored reply", "scored replies")
    left_out = f"That leaves out {unscored:,} with no score." if unscored else "None is left out."
    return f"It rests on {scored} to {count(results.items_asked, 'item')}. {left_out}"


def _scorer(results: Results) -> str:
    rated = results.shown.rated
    if rated is None:
        return "The scores come from your table. Tonebench cannot tell how they were made."
    if rated.measure.by_people:
        return "People gave the scores, without seeing which wording a reply came from."
    if rated.judge is None:
        return "A fixed rule gave the scores, in the same way for every wording."
    checked = "People have rated a sample as a check on it." if results.shown.people else "Nobody has checked it yet."
    return f"The model {rated.judge.label} gave the scores, as a judge. {checked}"


def _reach(results: Results) -> str:
    if results.analysis.setting.recorded:
        return "It holds for these wordings and models against this log. Other models, or another log, may differ."
    if results.analysis.setting.fixed_items:
        return "It holds for these very prompts, with the models that were asked. Other prompts or models may differ."
    what = "wordings like these" if results.analysis.wordings else "these exact wordings"
    return f"It holds for {what}, on items like these, with the models that were asked. Other models may differ."


def cost_in_words(results: Results, run: Run) -> str:
    trials = results.of_models
    unpriced = int((trials["cost"].isna() & trials["score"].notna() & ~trials["reused"]).sum())
    unknown = [count(unpriced, "reply", "replies")] if unpriced else []
    unknown += (f"the judge {judge.label}" for judge in plan_of(run).judges.values() if not price_of(judge))
    partner = plan_of(run).partner_model
    if partner and not price_of(partner):
        unknown.append(f"the simulated user {partner.label}")
    known = money(run.spent)
    if unknown:
        known = f"{known}, and unknown for {listing(unknown)}" if run.spent else "Unknown"
    if not run.unconfirmed:
        return known
    if unpriced:
        return f"{known}. Calls that came with no word of their cost may have cost up to {money(run.unconfirmed)}"
    return f"{known}, and up to {money(run.unconfirmed)} more for calls whose reply was lost, which may be paid twice"
