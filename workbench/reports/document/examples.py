"""The replies that show best how a variant differs from the baseline, for a document."""

from dataclasses import dataclass, replace

from workbench.analysis.challenges.harm import HarmedGroup
from workbench.analysis.second_views.groups import ItemGroup
from workbench.analysis.standing import Standing
from workbench.chat import Message, Role, Text, transcript_of, without_speakers
from workbench.experiments.plan import Plan, RatedMeasure
from workbench.reports.document import blocks
from workbench.reports.document.blocks import Abreast, Heading, Paragraph, ReportDocument, Styled, bold
from workbench.reports.text.challenges.harm import group_in_words
from workbench.reports.text.method.materials import has_tools
from workbench.reports.text.trial_words import item_texts, score_words, side_name
from workbench.runs.results import Results
from workbench.store import Workspace
from workbench.store.runs.lookup import Trial
from workbench.system.text.phrases import count, shorten

_EXAMPLES = 2
_MOST_DECISIONS = 6
_CANDIDATES = 20  # of the largest differences, to find an item that is not taken


@dataclass(frozen=True, slots=True)
class Example:
    """One item on which a variant and the baseline are far apart."""

    standing: Standing
    is_worse: bool
    rated: RatedMeasure
    trial: Trial  # the variant's
    sides: list[Trial]  # the baseline's and the variant's
    group: ItemGroup | None = None  # that was harmed, if it stands for one


@dataclass(frozen=True, slots=True)
class Room:
    """How much of an example a document can hold."""

    earlier_messages: int
    message: int  # characters
    reply: int


ON_ONE_PAGE = Room(earlier_messages=2, message=300, reply=480)
_IN_A_REPORT = Room(earlier_messages=8, message=800, reply=2000)


def add_conversations(document: ReportDocument, workspace: Workspace, results: Results) -> None:
    """For a run whose wordings alone do not show what was sent and answered."""
    plan = results.plan
    if plan is None or plan.source.is_left_out or not (plan.source.roles.enclosures() or has_tools(plan)):
        return
    examples = telling_examples(workspace, results)
    if examples:
        document.add(Heading("Examples"))
        add_examples(document, plan, examples, _IN_A_REPORT, level=2)


def add_examples(document: ReportDocument, plan: Plan, examples: list[Example], room: Room, *, level: int) -> None:
    for example in examples:
        side = "worse" if example.is_worse else "better"
        standing = example.standing
        title = f"Where {standing.comparison.variant} did {side} on “{standing.measure}”"
        document.add(Heading(f"{title}: {group_in_words(example.group)}" if example.group else title, level))
        _add_input(document, plan, example.trial, room)
        labels: list[blocks.Text] = []
        for trial in example.sides:
            score = score_words(plan, example.rated, trial)
            labels.append((bold(side_name(plan, trial)), " ", Styled(score.text, score.look)))
        document.add(Abreast(labels, [_reply(trial, room) for trial in example.sides]))
    if examples:
        caution = "The examples are the largest differences, not typical replies. Long ones are cut short."
        document.add(Paragraph(caution, "remark"))


def _add_input(document: ReportDocument, plan: Plan, trial: Trial, room: Room) -> None:
    history = trial.enclosures.exchanges
    shown = history[-room.earlier_messages :]
    if len(shown) < len(history):
        document.say(Styled(f"After {count(len(history) - len(shown), 'earlier message')}:", "soft"))
    for message in shown:
        document.say(Styled(shorten(transcript_of([message]), room.message), "soft"))
    text = Text(shorten(item_texts(plan, trial), room.message))
    asked = without_speakers([Message(Role.USER, (text, *trial.enclosures.pictures))])
    document.say(bold("User:" if history else "Input:"), " ", asked)


def _reply(trial: Trial, room: Room) -> str:
    """A long result of a tool must leave room for the reply itself."""
    *steps, reply = trial.answer or [Message(Role.ASSISTANT, ())]
    texts = [shorten(without_speakers(steps), room.message), shorten(without_speakers([reply]), room.reply)]
    return "\n".join(filter(None, texts))


def telling_examples(workspace: Workspace, results: Results) -> list[Example]:
    """The largest difference on what decided the verdict, then the largest in a harmed group or for the other side."""
    of_a_group = _of_a_harmed_group(workspace, results)
    found: list[Example] = []
    if of_a_group and any(isinstance(decision.gravest_problem, HarmedGroup) for decision in results.decisions):
        found.append(of_a_group)
    for standing, is_worse in _places(results):
        has_that_side = any(example.is_worse == is_worse for example in found)
        if has_that_side and standing is found[0].standing:
            continue
        taken = [example.trial.position for example in (*found, of_a_group) if example]
        example = _largest(workspace, results.by(standing.measure), standing=standing, is_worse=is_worse, taken=taken)
        if example:
            found.append(example)
    others = sorted(found[1:], key=lambda example: example.is_worse == found[0].is_worse)
    if of_a_group and of_a_group not in found:
        others.insert(0, of_a_group)
    return (found[:1] + others)[:_EXAMPLES]


def _of_a_harmed_group(workspace: Workspace, results: Results) -> Example | None:
    for decision in results.decisions:
        harmed = decision.met(HarmedGroup)
        if harmed and harmed.losses and not decision.main.is_by_order and not decision.main.evidence.overruled:
            group = harmed.losses[0].group
            return _largest(workspace, results.by(None), standing=decision.main, is_worse=True, taken=[], group=group)
    return None


def _places(results: Results) -> list[tuple[Standing, bool]]:
    """Where to look, the most telling first: a measure of a variant, and whether for a loss."""
    places = []
    for decision in results.decisions[:_MOST_DECISIONS]:
        clear = [other for other in decision.others if other.comparison.found and other not in decision.deciding]
        for standing in (*decision.deciding, decision.main, *clear):
            places.append((standing, standing.gain < 0))
        places.append((decision.main, decision.main.gain >= 0))
    doubted = {measure.name for measure in results.measures if measure.people and measure.people.overturns}
    return [(standing, is_worse) for standing, is_worse in places if standing.measure not in doubted]


def _largest(
    workspace: Workspace,
    results: Results,
    *,
    standing: Standing,
    is_worse: bool,
    taken: list[int],
    group: ItemGroup | None = None,
) -> Example | None:
    plan = results.plan
    rated = results.shown.rated
    assert results.run and plan and rated
    wanted = results.analysis.setting.gain(-1 if is_worse else 1)
    if not wanted:
        return None
    trials = results.trials_of(standing.comparison.variant, standing.comparison.model)
    trials = replace(
        trials, moved=1 if wanted > 0 else -1, largest_first=True, positions=group.items if group else None
    )
    ids = workspace.reading.matching(results.run.id, rated.key, trials, results.compares_models)
    for trial in workspace.reading.get(ids[:_CANDIDATES]):
        if trial.position not in taken:
            beside = workspace.reading.beside(results.run.id, trial, plan.compares_models)
            sides = [side for side in beside if side.id == trial.id or plan.is_baseline(side.model, side.variant)]
            return Example(standing=standing, is_worse=is_worse, rated=rated, trial=trial, sides=sides, group=group)
    return None
