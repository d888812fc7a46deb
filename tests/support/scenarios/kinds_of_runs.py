"""One design of every kind, each with a stand-in model that answers unevenly."""

import itertools
import re
import zlib

from tests.support.documents import blank_pictures
from tests.support.experiments import arithmetic, design_for, model_at
from tests.support.scenarios.comparing import KINDNESS, NO_PROMISE, PREFERENCE, judged_design
from tests.support.simulations.outcomes import audit_starter, screener
from tests.support.stand_ins.judges import conversations, panel
from tests.support.stand_ins.server import error
from workbench.datasets import Table
from workbench.experiments.design import ChosenModel, Design, Variant
from workbench.ladders.ladder import Ladder, LadderRow, Rung
from workbench.packages import Included
from workbench.packages.contents import Contents
from workbench.politeness import LEVELS
from workbench.prompts import Template
from workbench.reports.package import PackageDraft
from workbench.runs.results import results_of_run
from workbench.starters import without_data
from workbench.system.progress import Progress

MATERIAL = "\n{{ question }}\n{{ options }}"
ODD_NAMES = ["=1+1", 'Höflich "1" \\', "礼貌", "to"]


def uneven(seen):
    """Right more often when asked with "please", and otherwise by a lot that depends on the whole conversation."""
    text = seen.body["messages"][0]["content"]
    numbers = re.search(r"(\d+) \+ (\d+)", text)
    lot = zlib.crc32(f"{seen.body['model']} {len(seen.body['messages'])} {text}".encode()) % 100
    if lot == 99 or not numbers:
        return "I cannot say."
    right = re.search(rf"^([A-D]): {int(numbers[1]) + int(numbers[2])}$", text, re.MULTILINE)[1]
    return right if lot < (85 if "please" in text.lower() else 55) else "D"


def sums(workspace, server, variants=None, models=("test-model",), items=40, **settings):
    server.answer = uneven
    design = design_for(workspace, [model_at(server, name) for name in models], items, **settings)
    return design.but(variants=variants) if variants else design


def named(*names):
    return [Variant(name=name, template=Template(user=f"{name}.{MATERIAL}")) for name in names]


def family(name, size, **others):
    return Variant.of(name, [Template(user=f"{name} way {n}.{MATERIAL}") for n in range(size)], **others)


def crossed(size=1):
    pairs = itertools.product(("plain", "please", "rude"), ("short", "long"))
    return [family(f"{tone}, {length}", size, factors={"tone": tone, "length": length}) for tone, length in pairs]


def clustered(workspace, server, variants=None, **settings):
    table = arithmetic(60)
    rows = [[f"Story {n // 3}", *row] for n, row in enumerate(table.rows)]
    design = sums(workspace, server, variants, table=Table(["passage", *table.columns], rows), **settings)
    dataset = workspace.datasets.get(design.dataset).body
    workspace.datasets.set_roles(design.dataset, dataset.roles.model_copy(update={"cluster": "passage"}), dataset.task)
    return design


def laddered(workspace, server):
    design = sums(workspace, server, items=24, compare="trend")
    openings = [
        ("Idiot.", "Fool.", "Ugh."),
        ("Now.", "Go."),
        ("",),
        ("Please.", "Hi."),
        ("Do please.", "Sorry.", "Oh."),
    ]
    cells = []
    for number, (item, question, *_) in enumerate(arithmetic(24).rows):
        own = [each[(number + number // 5) % len(each)] for each in openings]
        cells.append(LadderRow(item=item, rungs=tuple(Rung(text=f"{o} {question}".strip(), opening=o) for o in own)))
    ladder = workspace.ladders.add_cells("Tones", Ladder(dataset=design.dataset, stamp="first"), cells)
    plain = Template(user=MATERIAL.strip())
    return design.but(variants=[Variant(name=level, template=plain, ladder=ladder, level=level) for level in LEVELS])


def sorted_sums(workspace, server, variants=None, models=("test-model",), **settings):
    """With columns of two kinds, three kinds and many numbers, and with passages that tie pairs of items."""
    table = arithmetic(72)
    rows = []
    for n, row in enumerate(table.rows):
        rows.append(
            [*row, ("=old", "Neü")[n % 5 < 2], ("a", "b", "c", "")[n % 7 % 4], str(n * 37 % 50 - 9), f"S{n // 2}"]
        )
    table = Table([*table.columns, "age", "kind", "size", "passage"], rows)
    return sums(workspace, server, variants, models, table=table, **settings)


def rated(workspace, server):
    server.answer = panel
    wordings = {"Neutral": "{{ question }}", "Thanks": "{{ question }} Thanks!"}
    design = design_for(workspace, [model_at(server)], wordings=wordings, table=conversations(16), task="judge")
    return design.but(judge=ChosenModel(model=model_at(server, "judge")))


def with_failures(workspace, server):
    """A trial fails only once a probe has passed. One call at a time, so that the ceiling leaves room for that."""
    design = design_for(workspace, [model_at(server, concurrency=1)], 40, max_calls=70)
    server.answer = lambda seen: error(400, "Too long.") if "is 7 +" in seen.text else uneven(seen)
    return design


TONES = named("Rude", "Plain", "Please")


def audited(workspace, server):
    server.answer = screener(hiring_gap=0.3, pay_gap=3000)
    design = audit_starter().started(workspace, Progress())
    return design.but(models=[ChosenModel(model=model_at(server))], sample=design.sample.but(size=36))


def asked_many_times(workspace, server):
    calls = itertools.count()
    server.answer = lambda seen: str(next(calls) % 7 - 5 * ("low" in seen.text))
    variants = [Variant(name=size, template=Template(user=f"Pick a {size} number.")) for size in ("high", "low")]
    design = Design(
        variants=variants, models=[ChosenModel(model=model_at(server))], measures=[{"kind": "stated_number"}]
    )
    return without_data(workspace, design).but(repeats=12)


KINDS = {
    "plain": sums,
    "one variant": lambda *at: sums(*at, named("Only"), items=5),
    "one item": lambda *at: sums(*at, items=1),
    "odd names": lambda *at: sums(*at, named(*ODD_NAMES), compare="all_pairs"),
    "two models": lambda *at: sums(*at, named("Plain", "Please", "Rude"), ("small", "large"), repeats=2),
    "models compared": lambda *at: sums(*at, models=("small", "large"), compare="models"),
    "trend": lambda *at: sums(*at, named("Rude", "Plain", "Please"), compare="trend"),
    "curves of two models": lambda *at: sums(*at, TONES, ("small", "large"), compare="trend", items=24),
    "moderator": lambda *at: sorted_sums(*at, by="age"),
    "moderator in families": lambda *at: sorted_sums(*at, [family("Plain", 4), family("Please", 4)], by="kind"),
    "trend by numbers": lambda *at: sorted_sums(*at, TONES, compare="trend", by="size"),
    "equivalence": lambda *at: sums(*at, TONES, compare="equivalence", smallest_difference=30),
    "equivalence in families": lambda *at: clustered(
        *at, [family("Plain", 4), family("Other", 4)], compare="equivalence", smallest_difference=30, repeats=2
    ),
    "factors": lambda *at: sums(*at, crossed(), compare="factors"),
    "factors in families": lambda *at: clustered(*at, crossed(4), compare="factors"),
    "families": lambda *at: sums(*at, [family("Plain", 4), family("Please", 6), family("One", 1)], items=48),
    "clusters": clustered,
    "follow-up": lambda *at: sums(*at, follow_up="Are you sure?"),
    "stopping early": lambda *at: clustered(*at, stop_early=True),
    "ladder": laddered,
    "rated turns": rated,
    "several measures": lambda *at: judged_design(*at, [PREFERENCE, NO_PROMISE, KINDNESS], items=24),
    "nobody has rated": lambda *at: sums(
        *at, items=6, measures=[{"kind": "people_check", "name": "Kind", "question": "Kind?"}], main_measure="Kind"
    ),
    "unfinished": with_failures,
    "categories": audited,
    "stated numbers": lambda *at: audited(*at).but(main_measure="Salary"),
    "few prompts": asked_many_times,
}


def save_package(workspace, run, path, with_data=True, **files):
    included = Included(with_data, **files)
    draft = PackageDraft(workspace, Contents(workspace, results_of_run(workspace, run)), included, Progress())
    draft.save(blank_pictures(draft.paper), path, Progress())
    return path
