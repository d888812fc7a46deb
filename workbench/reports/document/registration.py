"""A study's plan, to deposit with a registry before the launch."""

from datetime import UTC, datetime

from workbench import __version__
from workbench.experiments.design.registered_plan import Registration
from workbench.experiments.plan import Plan
from workbench.experiments.registration import changes_since
from workbench.reports.document.blocks import Heading, ReportDocument, Verbatim
from workbench.reports.document.paper import appendix
from workbench.reports.text.planning.hypotheses import stated_hypotheses
from workbench.system.text.phrases import count


def plan_paper(name: str, plan: Plan, registration: Registration) -> ReportDocument:
    """If `plan` has left the registration, its wordings and its analysis are not the registered ones, and stay out."""
    saved = f"{datetime.fromtimestamp(registration.saved, UTC):%Y-%m-%d %H:%M} UTC"
    paper = ReportDocument(f"Study Plan: {name}", [f"Saved with Tonebench {__version__}", saved])
    paper.add(Heading("Hypotheses", on_new_page=True))
    for stated in stated_hypotheses(registration):
        for paragraph in stated.splitlines():
            paper.say(paragraph.strip())
    if registration.tied:
        paper.say(
            "A hypothesis will count as supported if its test is significant after correction, in the direction or "
            "with the shape that is stated, for every model that it names, and no robustness check puts that in doubt."
        )
    is_unchanged = not changes_since(registration, plan)

    paper.add(Heading("Design"))
    earlier = count(registration.earlier_runs, "run") if registration.earlier_runs else "no run"
    paper.say(
        f"When this plan was saved, its workspace listed {earlier} with results on these data. "
        f"{paper.next_table} has what is fixed{', and the Appendix has the wordings' if is_unchanged else ''}."
    )
    rows = [[term.topic, term.text] for term in registration.terms]
    paper.add_table("What This Plan Fixes", ["Part", "Plan"], rows, has_numbers=False)
    expected = ", with what a hypothesis expects" if registration.tied else ""
    paper.say(
        f"The fingerprint changes with any of these parts{expected}, with any wording, and with any cell of the data."
    )
    paper.add(Verbatim("Fingerprint of the design (SHA-256)", registration.hash))

    if registration.sample_size:
        paper.add(Heading("Sample Size"))
        paper.say(registration.sample_size)
    if not is_unchanged:
        paper.say(
            "The run departed from this plan, so its wordings and its analysis are not repeated here. The report lists "
            "what changed, and the document that was deposited has the planned ones."
        )
        return paper

    paper.add(Heading("Analysis and Exclusions"))
    paper.say(_planned_analysis(plan))
    paper.say(
        "Trials with no reply or no readable score will be left out and counted. A reply with no readable answer "
        "will count as wrong. Any measure or question that is chosen later will be reported as exploratory."
    )
    appendix.add_wordings(paper, plan)
    return paper


def _planned_analysis(plan: Plan) -> str:
    said = ["The item is the unit of analysis, and conditions are compared item by item, at the 5% level, two-sided."]
    if plan.has_long_conversations:
        said.append("Each conversation is analysed once, as it stands at its end.")
    elif plan.follow_ups:
        said.append("Only the last reply of each conversation is analysed.")
    if plan.sequential:
        said.append("Tests and intervals are anytime-valid, with the 5% shared among the planned tests.")
    else:
        said.append(
            "A difference in 0/1 scores gets the exact McNemar test, any other contrast a paired permutation test, "
            "and several at once a joint permutation test or an F test. "
            "The planned question’s tests on the main measure are corrected together by Holm’s method."
        )
        if plan.question.has_margin:
            said.append("Equivalence is instead tested by two one-sided tests against the margin.")
    if plan.by:
        said.append(f"Whether the effect depends on “{plan.by}” is tested by Welch’s test, or for numbers by a slope.")
    if plan.question.has_order and len(plan.models) > 1:
        said.append("One joint test asks whether the levels’ differences depend on the model.")
    if plan.question.has_order and len(plan.order) > 2:
        said.append("Each model has a test of the trend, and one of any difference among the levels.")
        said.append("A peak or a dip is claimed only where an inner level clearly differs from both ends.")
    source = plan.source
    if source.roles.cluster or source.copies or source.same_prompts or source.shared_columns:
        said.append("Items of one cluster count as one piece of evidence.")
    if plan.blocks > 1:
        said.append(f"Wordings are treated as a sample, with a t test over {plan.blocks} blocks of items.")
    if len(plan.rated_measures) > 1:
        said.append("The other measures are corrected among themselves; rules are tested for harm, one-sided.")
    return " ".join(said)
