"""A search as the workspace keeps it. It is saved after every step, so that it can go on after any stop."""

import enum

from workbench.experiments.design import Variant
from workbench.experiments.design.pasted import Pasted
from workbench.experiments.design.search_settings import Improving, TemplatePart
from workbench.experiments.plan import Plan
from workbench.prompts.anatomy import anatomy_of
from workbench.providers import Model
from workbench.providers.catalog.prices import check_priced
from workbench.store import Shelf, Workspace
from workbench.studies.search.trim_parts import Trim
from workbench.system.records import Record


class Origin(enum.StrEnum):
    """Where a candidate came from."""

    OWN = "own"
    RECIPE = "recipe"
    WRITER = "writer"


class Fate(enum.StrEnum):
    """What has become of a candidate."""

    RACING = "racing"
    REFUSED = "refused"  # before any call
    DROPPED = "dropped"
    DISQUALIFIED = "disqualified"
    WON = "won"


class Candidate(Record):
    """One wording in the race, with its origin and how it has fared."""

    variant: Variant
    origin: Origin
    reason: str = ""  # why it might help
    fate: Fate = Fate.RACING
    why: str = ""  # it was refused or disqualified
    items: int = 0  # that it has raced on
    lead: float | None = None  # over the original on those. It flatters the leaders, and is never the result


class Books(Record):
    """What a search has spent so far, in money and in calls."""

    spent: float = 0
    unconfirmed: float = 0
    calls: int = 0

    @property
    def committed(self) -> float:
        return self.spent + self.unconfirmed

    def plus(self, spent: float, unconfirmed: float, calls: int) -> "Books":
        return Books(spent=self.spent + spent, unconfirmed=self.unconfirmed + unconfirmed, calls=self.calls + calls)


class Search(Record):
    """The whole state of a search: its plan, its items, its candidates and its books."""

    plan: Plan  # with the original as its only variant, and the budget of the whole search
    settings: Improving
    trim: Trim | None = None  # if it looks for a shorter prompt
    created: float
    prompt: int | None = None  # the original's place under Prompts
    pasted: Pasted | None = None
    placeholders: dict[str, str] = {}  # of a pasted original: by field, how its owner writes it
    open: list[int]  # places among the usable items
    sealed: list[int]
    candidates: list[Candidate]
    to_write: list[int] = []  # how many the writer is still to be asked for, each time
    priced: int | None = None  # how many candidates had entered when their costs were last measured
    rounds_done: int = 0
    is_race_over: bool = False
    is_cut_short: bool = False  # by the budget
    round_run: int | None = None  # the unlisted run of the round that is under way
    last_round_run: int | None = (
        None  # and of the one before, whose failures the writer reads; a trim keeps it for good
    )
    books: Books = Books()  # of all but `round_run` and `run`
    set_aside: Books = Books()  # for the test
    run: int | None = None  # the test
    is_running: bool = False  # in a file that was just opened, it means that the search was cut off
    message: str = ""  # why it last stopped

    @property
    def original(self) -> Variant:
        return self.plan.variants[0]

    @property
    def part(self) -> TemplatePart:
        """The one that the writer rewrites."""
        return self.settings.part or (
            "system" if anatomy_of(self.original.template).instructs_in_system else "template"
        )

    @property
    def racing(self) -> list[int]:
        return [place for place, candidate in enumerate(self.candidates) if candidate.fate is Fate.RACING]

    @property
    def entered(self) -> int:
        return sum(candidate.fate is not Fate.REFUSED for candidate in self.candidates)

    @property
    def places(self) -> int:
        """In the first round. With a writer they are those that it may fill, so that the rounds stay as planned."""
        return max(2, self.settings.candidates, self.entered) if self.settings.writer else self.entered

    @property
    def winner(self) -> Candidate | None:
        return next((candidate for candidate in self.candidates if candidate.fate is Fate.WON), None)

    @property
    def has_ended(self) -> bool:
        """Whether nothing is left to do but, perhaps, to finish the test, which is a run like any other."""
        return self.is_race_over and (self.run is not None or self.winner is None)

    @property
    def called(self) -> list[Model]:
        return [*self.plan.called, *filter(None, [self.settings.writer])]

    def with_candidate(self, place: int, **changes: object) -> "Search":
        changed = self.candidates[place].model_copy(update=changes)
        return self.but(candidates=[*self.candidates[:place], changed, *self.candidates[place + 1 :]])


def searches(workspace: Workspace) -> Shelf[Search]:
    return workspace.searches(Search)


def books_of(workspace: Workspace, search: Search) -> Books:
    """All that it has used so far."""
    books = search.books
    for id in filter(None, [search.round_run, search.run]):
        run = workspace.runs.find(id)
        books = books.plus(run.spent, run.unconfirmed, run.calls) if run else books
    return books


def searches_before(workspace: Workspace, plan: Plan) -> int:
    """That have tested a winner on this data. Deleting one does not make its items unseen."""
    sources = [entry.body.plan.source for entry in searches(workspace).ever() if entry.body.run]
    return sum(source.digest == plan.source.digest or source.id == plan.source.id for source in sources)


def set_budget(workspace: Workspace, id: int, budget: float | None, max_calls: int | None) -> None:
    search = searches(workspace).get(id).body
    plan = search.plan.but(budget=budget, max_calls=max_calls, proposal=None)
    check_priced(search.called, budget, "set a budget in calls")
    searches(workspace).save(id, search.but(plan=plan))
