"""The appendix of a paper or a plan, with every wording."""

import difflib
import itertools
import json

from workbench.chat import CallOptions
from workbench.experiments.design import Variant
from workbench.experiments.plan import Plan
from workbench.grading.judged import Judged
from workbench.grading.rating import Rating
from workbench.reports.document.blocks import Heading, ReportDocument, Spanner, TableRow, Verbatim
from workbench.reports.text.method.conversations import users_side
from workbench.reports.text.recorded import NO_PROMPT
from workbench.reports.text.trial_words import named_documents
from workbench.runs.results import Results
from workbench.store import Workspace
from workbench.store.runs.records import RunRecords
from workbench.system.text.phrases import count, listing

_MOST_OWN_WORDINGS = 1000
_WORTH_SHARING = 60  # characters
_SHARED = "[shared text]"


def add_wordings(paper: ReportDocument, plan: Plan) -> None:
    paper.add(Heading("Appendix", on_new_page=True), Heading("Wordings"))
    paper.say("A name in double braces stands for that part of each item.")
    for variant in plan.variants:
        _add_variant(paper, plan, variant)
    add_options(paper, plan)
    for measure in plan.all_measures(plan.labels):
        texts = {}
        if isinstance(measure, Judged):
            texts = {"Question": measure.question, "Background": measure.background}
        elif isinstance(measure, Rating):
            texts = {"Rubric": measure.judging.rubric}
        if texts:
            paper.add(Heading(f"For the Judge of “{measure.name}”", 2))
        for label, text in texts.items():
            _add_text(paper, label, text)


def add_options(document: ReportDocument, plan: Plan) -> None:
    """The tools and the reply's schema, which are wordings too. Variants that have the same share them."""
    variants: dict[CallOptions, list[str]] = {}
    for variant in plan.asked_variants:
        variants.setdefault(plan.options_of(variant), []).append(variant.name)
    for options, names in variants.items():
        if not options:
            continue
        document.add(Heading(f"Sent With {listing(names) if len(variants) > 1 else 'Every Call'}", 2))
        for tool in options.tools:
            lines = [tool.description, f"Arguments: {json.dumps(tool.parameters, ensure_ascii=False)}"]
            if tool.result is not None:
                lines.append(f"Canned result: {tool.result}")
            document.add(Verbatim(f"The tool {tool.name}", "\n".join(filter(None, lines))))
        if options.reply_schema is not None:
            document.add(Verbatim("The reply's schema", json.dumps(options.reply_schema, ensure_ascii=False)))


def add_wordings_by_item(paper: ReportDocument, workspace: Workspace, results: Results) -> None:
    """For a ladder, or conditions that were written out in columns, whose templates do not show them."""
    plan = results.plan
    assert results.run and plan
    own = {}
    for number, variant in enumerate(plan.variants):
        if variant.ladder or variant.name in plan.worded_by_item:
            own[number] = variant.name
    if not own or plan.source.is_left_out:
        return
    shown = min(plan.items, max(1, _MOST_OWN_WORDINGS // len(own)))
    rows: list[TableRow] = []
    for item in itertools.islice(RunRecords(workspace.connection).items(results.run.id), shown):
        rows.append(Spanner(f"Item {item.id}"))
        for prompt in item.prompts:
            if prompt.variant in own:
                name = own[prompt.variant]
                rows.append(
                    [name if prompt.turn == 1 else f"{name}, turn {prompt.turn}", named_documents(plan, prompt.user)]
                )
    note = ""
    if shown < plan.items:
        note = f"These are the first {shown:,} of {count(plan.items, 'item')}. The table of trials has them all."
    paper.add(Heading("Each Item’s Own Wordings", 2))
    paper.say(f"{paper.next_table} has the user messages as they were sent.")
    paper.add_table("Wordings by Item", ["Variant", "User message"], rows, note=note, has_numbers=False)


def _add_variant(paper: ReportDocument, plan: Plan, variant: Variant) -> None:
    paper.add(Heading(variant.name, 2))
    if variant.recorded:
        paper.say(NO_PROMPT)
        return
    if variant.factors:
        levels = listing(f"{factor} “{level}”" for factor, level in variant.factors.items())
        paper.say(f"Its levels are {levels}.")
    if variant.ladder:
        padded = ", padded to the length of the longest level" if variant.padded else ""
        paper.say(f"Each item’s text is replaced by the {variant.level} wording of its ladder{padded}.")
    shares_system = len({wording.system for wording in variant.wordings}) == 1
    if shares_system:
        _add_text(paper, "System message", variant.template.system)
    shared = _shared_lines([wording.user for wording in variant.wordings])
    _add_text(paper, f"In every wording, in place of {_SHARED}", shared)
    for number, wording in enumerate(variant.wordings, 1):
        which = f", wording {number}" if variant.other_wordings else ""
        if not shares_system:
            _add_text(paper, f"System message{which}", wording.system)
        paper.add(Verbatim(f"User message{which}", wording.user.replace(shared, _SHARED) if shared else wording.user))
    for label, text in users_side(plan, variant).items():
        _add_text(paper, label, text)


def _shared_lines(texts: list[str]) -> str:
    """A run of lines that three or more texts all have, if it is long enough to be given only once."""
    shared = texts[0].split("\n")
    for text in texts[1:]:
        start, _, size = difflib.SequenceMatcher(None, shared, text.split("\n"), autojunk=False).find_longest_match()
        shared = shared[start : start + size]
    joined = "\n".join(shared).strip("\n")
    return joined if len(texts) > 2 and len(joined) >= _WORTH_SHARING else ""


def _add_text(paper: ReportDocument, label: str, text: str) -> None:
    if text.strip():
        paper.add(Verbatim(label, text))
