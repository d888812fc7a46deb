"""Makes a search of a design: its split, its first candidates, its price, and what must be said before it starts."""

import math
import statistics
import time
from dataclasses import dataclass, replace

from workbench.analysis.stats.power import Outlook
from workbench.analysis.stats.sample_size import GUESSED_DISAGREEMENT
from workbench.analysis.values import Direction
from workbench.chat import tokens_in
from workbench.experiments.checks.mistakes import unfilled_placeholders
from workbench.experiments.costs.budgets import Budget, proposed_budget
from workbench.experiments.costs.estimates import Estimate, Load, estimate, one_after_another
from workbench.experiments.design import Design
from workbench.experiments.design.pasted import Pasted
from workbench.experiments.design.search_settings import Improving, names_rule, seen_before
from workbench.experiments.forecast import Owed, estimate_of, forecast_of, known_speeds
from workbench.experiments.plan import Plan
from workbench.experiments.plan.identity import identity
from workbench.experiments.plan.leads import leads_of
from workbench.experiments.plan.usable_items import UsableItems
from workbench.grading.prose.words import folded
from workbench.prompts.placeholder import as_sent
from workbench.prompts.rules import rules_of
from workbench.providers.cache_keys import model_facts
from workbench.providers.catalog.prices import check_priced
from workbench.runs.errands import with_room
from workbench.runs.services import Services
from workbench.store import Entry, Workspace
from workbench.studies.search.budget_shares import to_set_aside
from workbench.studies.search.first_candidates import first_candidates, places_left
from workbench.studies.search.guard import Guard, most_words
from workbench.studies.search.plans import plan_of_round, plan_of_test
from workbench.studies.search.schedule import FEWEST_SEALED, replies_needed, rounds, split
from workbench.studies.search.search import Books, Fate, Origin, Search, books_of, searches, searches_before
from workbench.studies.search.writer import SHOWN
from workbench.system.errors import UserError
from workbench.system.text.phrases import count, money, shorten

_WRITINGS = 2  # the second builds on the leaders of the first
_LARGE_GAIN = 0.2  # of the scale
_BRIEF_TOKENS = 300


@dataclass(frozen=True, slots=True)
class Prospect:
    """A search that has not started yet, with its price and the doubts about it."""

    search: Search
    estimate: Estimate
    about: str  # what it will do, and the gain that it can confirm
    doubts: list[str]
    proposal: Budget

    @property
    def search_with_proposal(self) -> Search:
        plan = self.search.plan
        return self.search.but(plan=plan.with_budget(plan.own_budget, self.proposal))


def prospect(
    workspace: Workspace, services: Services, design: Design, usable: UsableItems, pasted: Pasted | None = None
) -> Prospect:
    """Nothing is stored or asked. A search that could confirm nothing is refused."""
    design = design.followed(workspace)
    settings = design.improve or Improving()
    if pasted:  # its owner can change only the text that they pasted
        settings = settings.model_copy(update={"part": "template" if pasted.in_user_message else "system"})
    whole = forecast_of(workspace, services.renderer, as_raced(design), usable)
    plan = whole.plan.but(variants=whole.plan.variants[:1])
    plan = plan.but(leads=leads_of(plan, usable))
    _check(plan, settings)
    drawn = usable.draw(plan.sample)
    open, sealed = split(drawn, [usable.clusters.of(index) or index for index in drawn])
    _check_enough(usable, sealed)
    guard = Guard(plan.variants[0].template, settings, usable, drawn)
    candidates = first_candidates(whole.plan.variants, settings, guard)
    to_write = places_left(candidates, settings) if settings.writer else 0
    search = Search(
        plan=plan,
        settings=settings,
        created=time.time(),
        prompt=design.variants[0].link,
        pasted=pasted,
        placeholders=spellings_of(pasted, plan),
        open=open,
        sealed=sealed,
        candidates=candidates,
        to_write=[share for share in (math.ceil(to_write / _WRITINGS), to_write // _WRITINGS) if share],
    )
    if not search.racing and not to_write:
        refusals = " ".join(f"{candidate.variant.name}: {candidate.why}" for candidate in candidates[:3])
        raise UserError(f"There is no candidate to try. Choose a writer, allow recipes, or add a wording. {refusals}")
    race, test = _estimates(workspace, search, whole.prompt_tokens)
    search = search.but(set_aside=to_set_aside(search, whole.prompt_tokens))
    check_budget(search, test)
    total = one_after_another([*race, test])
    noticed = _gain_noticed(search, usable, searches_before(workspace, plan) + 1)
    doubts = _doubts(workspace, design, search, total, noticed)
    about_data = [*unfilled_placeholders(plan), *plan.source.notes()]
    proposal = proposal_for(workspace, search, total)
    if plan.max_calls is not None:
        total = replace(total, calls=min(total.calls, plan.max_calls))
    return Prospect(search, total, _about(search, noticed), doubts + about_data, proposal)


def proposal_for(workspace: Workspace, search: Search, total: Estimate) -> Budget:
    earlier = _search_to_continue(workspace, search, again=True)
    used = books_of(workspace, earlier.body) if earlier else Books()
    return proposed_budget(total, search.called, spent=used.committed, calls_made=used.calls)


def store(workspace: Workspace, name: str, search: Search, *, again: bool = False) -> int:
    """The search that was asked for in the same way, with the new budget, else a new one.

    With `again`, one that has ended does not count.
    """
    entry = _search_to_continue(workspace, search, again=again)
    if entry is None:
        return searches(workspace).add(name, search)
    searches(workspace).save(entry.id, entry.body.but(plan=search.plan, settings=search.settings))
    return entry.id


def _search_to_continue(workspace: Workspace, search: Search, *, again: bool) -> Entry[Search] | None:
    for entry in reversed(searches(workspace).all()):
        earlier = entry.body
        is_whole = earlier.run is None or workspace.runs.find(earlier.run)
        if _asked_for(earlier) == _asked_for(search) and is_whole and not (again and earlier.has_ended):
            return entry
    return None


def as_raced(design: Design) -> Design:
    """One model, asked call by call: a round that took a day as a batch would make a search take a week."""
    if any(variant.ladder for variant in design.variants) or any(
        variant.other_wordings for variant in design.variants[:1]
    ):
        raise UserError("A search works on one wording. It cannot start from a ladder or a family of wordings.")
    models = [chosen.model_copy(update={"model": chosen.model.batched(False)}) for chosen in design.models[:1]]
    judge = design.judge and design.judge.model_copy(update={"model": design.judge.model.batched(False)})
    plain: dict[str, object] = {
        "compare": "baseline",
        "order": [],
        "by": None,
        "stop_early": False,
        "batch": False,
        "registration": None,
    }
    return design.but(models=models, judge=judge, **plain)


def check_main_measure(plan: Plan) -> None:
    main = plan.main.measure
    if main.by_people:
        raise UserError(
            f"People alone score “{main.name}”, and a search cannot wait for them. Choose another main measure."
        )
    if main.direction is Direction.NEITHER:
        raise UserError(
            f"“{main.name}” has no better direction, so nothing can be improved. Choose another main measure."
        )


def _check(plan: Plan, settings: Improving) -> None:
    check_main_measure(plan)
    original = folded(as_sent(plan.variants[0].template.text))
    for phrase in settings.keep:
        if folded(phrase) not in original:
            raise UserError(f"“{shorten(phrase, 60)}” must stay, but it is not in the prompt. Check its spelling.")
    rules = rules_of(plan.variants[0].template)
    for words in settings.free:
        if not any(names_rule(words, rule) for rule in rules):
            raise UserError(f"“{shorten(words, 60)}” is to be freed, but no rule of the prompt has those words.")
    plan.check_limits()
    check_priced(list(filter(None, [settings.writer])), plan.budget, "set a budget in calls (max_calls)")


def _check_enough(usable: UsableItems, sealed: list[int]) -> None:
    clusters = usable.clusters.sizes_among(sealed)
    if len(clusters or sealed) < FEWEST_SEALED:
        units = "groups of inputs that belong together" if usable.clusters else "inputs"
        raise UserError(
            f"There are too few inputs to confirm a gain. Half are kept back for that, so a search needs at least "
            f"{2 * FEWEST_SEALED} {units}, and 200 or more are much better. Nothing was asked."
        )


def check_budget(search: Search, test: Estimate) -> None:
    plan = search.plan
    if plan.max_calls is not None and plan.max_calls <= search.set_aside.calls:
        needed = count(test.calls, "call")
    elif plan.budget is not None and search.set_aside.spent and plan.budget <= search.set_aside.spent:
        needed = money(search.set_aside.spent)
    else:
        return
    raise UserError(
        f"The budget leaves nothing to search with, since {needed} must be set aside to test the winner. Raise it."
    )


def _estimates(workspace: Workspace, search: Search, prompt_tokens: float) -> tuple[list[Estimate], Estimate]:
    """Of the race and the writing, and of the test."""
    written = sum(search.to_write)
    replies = replies_needed(rounds(search.places, len(search.open)))
    pair = plan_of_test(search)
    one = Owed.of_new_run(pair.but(variants=pair.variants[:1]))
    both = Owed.of_new_run(pair)
    speeds = known_speeds(workspace, pair)

    def scaled(alone: int, with_candidate: int) -> int:
        return math.ceil(
            (alone * min(replies, len(search.open)) + (with_candidate - alone) * replies) / len(search.sealed)
        )

    raced = [rated.name for rated in plan_of_round(search, 1).rated_measures]
    judged = {
        name: scaled(one.judge_calls[name], calls) if name in raced else 0 for name, calls in both.judge_calls.items()
    }
    race = [estimate_of(pair, Owed([scaled(one.replies[0], both.replies[0])], judged), prompt_tokens, speeds)]
    if writer := search.settings.writer:
        wording = tokens_in(search.original.template.text)
        read = _BRIEF_TOKENS + wording + SHOWN * max(100, prompt_tokens - wording + 100)
        race.append(estimate([Load(with_room(writer), written, read, wording + 100)]))
    return race, estimate_of(pair, both, prompt_tokens, speeds)


def _gain_noticed(search: Search, usable: UsableItems, tests: int) -> float | None:
    sizes = usable.clusters.sizes_among(search.sealed)
    size = statistics.fmean(sizes, sizes) if sizes else 1
    return Outlook(GUESSED_DISAGREEMENT, tests, cluster_size=size).difference_noticed(len(search.sealed))


def _about(search: Search, noticed: float | None) -> str:
    scale = search.plan.main.measure.score_scale
    candidates = len(search.racing) + sum(search.to_write)
    said = (
        f"{'Up to ' if search.to_write else ''}{count(candidates, 'candidate')} will race on "
        f"{count(len(search.open), 'input')}. The winner then meets your prompt on {len(search.sealed):,} others, "
        "which the search never sees."
    )
    if locked := search.settings.locked(search.original.template):
        said += f" Each must keep your {count(len(locked), 'rule')} word for word."
    if noticed and scale.percent:
        said += f" That can confirm a gain of about {100 * noticed:.0f} points or more."
    return (
        f"{said} A new wording may have up to {most_words(search.original.template, search.settings.growth):,} words."
    )


def _doubts(workspace: Workspace, design: Design, search: Search, total: Estimate, noticed: float | None) -> list[str]:
    plan = search.plan
    said = []
    if noticed is None or noticed > _LARGE_GAIN:
        said.append(
            f"The {len(search.sealed):,} inputs that are kept back are too few to confirm any but a very large gain, "
            "so the search will probably end with nothing. Use 200 or more if you can."
        )
    if before := searches_before(workspace, plan):
        said.append(seen_before(before + 1))
    if (plan.budget is not None and total.cost > plan.budget) or (plan.max_calls or math.inf) < total.calls:
        said.append("The budget will probably end the race early. The leader is then tested all the same.")
    if len(design.models) > 1:
        said.append(f"A search is for one model, so it asks only {plan.models[0].label}.")
    said += [
        f"{candidate.variant.name} is left out. {candidate.why}"
        for candidate in search.candidates
        if candidate.fate is Fate.REFUSED
    ]
    return said


def _asked_for(search: Search) -> list[object]:
    """Asking for the same again goes on with the search."""
    own = [candidate.variant for candidate in search.candidates if candidate.origin is Origin.OWN]
    helpers = [model and model_facts(model) for model in (search.plan.judge, search.settings.writer)]
    if search.trim:  # its candidate is its outcome
        return [identity(search.plan), search.plan.measures, helpers, search.trim.settings]
    return [identity(search.plan), own, search.plan.measures, helpers, search.settings.model_dump(exclude={"writer"})]


def spellings_of(pasted: Pasted | None, plan: Plan) -> dict[str, str]:
    if not pasted:
        return {}
    return pasted.spellings(plan.source.columns, plan.values, has_documents=bool(plan.documents))
