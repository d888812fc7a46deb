"""A script that recomputes a run's main comparison from its exported trials, with R and none of its packages."""

from collections.abc import Iterable

import jinja2

from workbench.analysis.item_parts import by_item, holds_numbers, parts_of
from workbench.analysis.levels import factor_levels
from workbench.analysis.moderators import step_of
from workbench.analysis.stats import contrasts
from workbench.datasets.formats.formula_guard import guarded
from workbench.runs.results import Results
from workbench.system import paths


def r_script(results: Results) -> str:
    """It has only the parts that this run's design calls for."""
    main = results.measures[0]
    analysis = main.analysis
    setting = analysis.setting
    effects = analysis.effects if setting.question.asks_for_effects else []
    tests = {comparison.test for comparison in analysis.comparisons} | {effect.test for effect in effects}
    levels = factor_levels(analysis.variants, setting.factors) if setting.question.has_factors else {}
    scale = analysis.scale
    may_be_binary = (scale.low, scale.high) == (0, 1) and not scale.open_ended
    is_plain_mcnemar = may_be_binary and tests <= {contrasts.MCNEMAR, ""}
    sizes = [len(setting.order)] if setting.question.has_order else [len(own) for own in levels.values()]
    if analysis.between_models:
        sizes.append(len(analysis.models))
    values = by_item(main.trials) if setting.by else None
    planned = setting.question.planned_tests(analysis.models, analysis.variants, setting)
    loader = jinja2.FunctionLoader(lambda name: paths.resource(name).read_text(encoding="utf-8"))
    environment = jinja2.Environment(loader=loader, trim_blocks=True, lstrip_blocks=True, keep_trailing_newline=True)
    environment.filters |= {"text": _text, "names": _names}
    return environment.get_template("analysis.R.jinja").render(
        analysis=analysis,
        setting=setting,
        factors={name: [setting.factors[variant][name] for variant in analysis.variants] for name in levels},
        last_turn_only=bool(results.plan and results.plan.last_turn_only),
        by_people=bool(main.rated and main.rated.measure.by_people),
        shares=planned or len(analysis.comparisons),
        parts=[] if values is None else parts_of(values),
        step=step_of(values) if values is not None and holds_numbers(values) else None,
        has_clusters=analysis.clusters > 0,
        has_wordings="wording" in main.trials,
        has_binary=not setting.sequential and may_be_binary,
        has_graded=not setting.sequential and not is_plain_mcnemar,
        has_joint=any(size > 2 for size in sizes),
    )


def _text(text: str) -> str:
    """As a string of R in plain ASCII, which no name can break out of and no locale can garble."""
    spelt = ""
    for character in text.replace("\0", ""):
        is_plain = " " <= character <= "~" and character not in '"\\'
        spelt += character if is_plain else f"\\U{{{ord(character):x}}}"
    return f'"{spelt}"'


def _names(names: Iterable[str]) -> str:
    """As the table of trials spells them."""
    return f"c({', '.join(_text(guarded(name)) for name in names)})"
