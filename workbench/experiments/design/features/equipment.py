"""The tools that a design offers, the schema of its replies, and the checks that go with them."""

from collections.abc import Mapping, Sequence

from workbench.chat import Schema, SchemaError, Tool
from workbench.datasets import Roles
from workbench.datasets.roles.column_names import plain
from workbench.datasets.roles.roles import RECORDED_TOOL_CALLS
from workbench.experiments.design.design import Design, Variant
from workbench.experiments.design.settings import Settings
from workbench.grading import Equipment, Measure
from workbench.grading.measures.structured import ValidJson
from workbench.grading.measures.tool_call import RightTool
from workbench.system import limits

_TOOL_COLUMNS = [plain(name) for name in ("expected tool", "right tool", "correct tool", "tool", "tool name")]
_ARGUMENT_COLUMNS = [plain(name) for name in ("expected arguments", "expected args", "arguments", "args")]


def tools_of(settings: Settings, variants: Sequence[Variant]) -> list[Tool]:
    """The experiment's, and then those that only some variants have."""
    tools = {tool.name: tool for tool in settings.tools}
    for variant in variants:
        for tool in variant.options.tools:
            tools.setdefault(tool.name, tool)
    return list(tools.values())


def equipment_of(settings: Settings, variants: Sequence[Variant], roles: Roles | None) -> Equipment:
    names = [tool.name for tool in tools_of(settings, variants)]
    return Equipment(bool(settings.documents), names, items_have_tools=bool(roles and roles.tools))


def own_descriptions(design: Design, tool: Tool) -> dict[str, str]:
    """By name, for the variants that describe it in other words."""
    descriptions = {}
    for variant in design.variants:
        for own in variant.options.tools:
            if own.name == tool.name and own.description != tool.description:
                descriptions[variant.name] = own.description
    return descriptions


def with_tool(design: Design, tool: Tool, old: Tool | None = None, descriptions: Mapping[str, str] = {}) -> Design:
    """A new one, or one in place of `old`. `descriptions` are the variants' own, by their names."""
    names = [other.name for other in tools_of(design, design.variants) if other != old]
    if tool.name in names:
        raise SchemaError(f"There is a tool named “{tool.name}” already. Give this one a name of its own.")
    if len(names) >= limits.TOOLS:
        raise SchemaError(f"An experiment can have at most {limits.TOOLS} tools. Remove one first.")
    shared = _with_change(design.tools, tool, old)
    variants = []
    for variant in design.variants:
        described = tool.but(description=descriptions.get(variant.name) or tool.description)
        own = _with_change(variant.options.tools or design.tools, described, old)
        variants.append(_offering(variant, own, shared))
    measures = []
    for measure in design.measures:
        names_it = old is not None and isinstance(measure, RightTool) and measure.tool == old.name
        measures.append(measure.but(tool=tool.name) if names_it else measure)
    return design.but(tools=shared, variants=variants, measures=measures)


def with_pasted_tools(design: Design, tools: Sequence[Tool]) -> Design:
    """One that is there already is brought up to date, and keeps its canned result."""
    known = {tool.name: tool for tool in tools_of(design, design.variants)}
    for tool in tools:
        old = known.get(tool.name)
        if old:
            design = with_tool(design, tool.but(result=tool.result or old.result), old, own_descriptions(design, old))
        else:
            design = with_tool(design, tool)
    return design


def without_tool(design: Design, name: str) -> Design:
    shared = [tool for tool in design.tools if tool.name != name]
    variants = []
    for variant in design.variants:
        own = [tool for tool in variant.options.tools if tool.name != name]
        variants.append(_offering(variant, own, shared))
    return design.but(tools=shared, variants=variants)


def likely_tool_check(columns: Sequence[str], tools: Sequence[str]) -> RightTool:
    """By the column that says what to expect, if there is one."""
    named = {plain(column): column for column in columns}
    tool = next((named[name] for name in _TOOL_COLUMNS if name in named), None)
    if tool:
        arguments = next((named[name] for name in _ARGUMENT_COLUMNS if name in named), "")
        return RightTool(tool=f"{{{{ {tool} }}}}", arguments=arguments)
    if RECORDED_TOOL_CALLS in columns:
        return RightTool(tool=f"{{{{ {RECORDED_TOOL_CALLS} }}}}")
    return RightTool(tool=tools[0] if tools else "")


def schema_checks(design: Design) -> list[Measure]:
    """The measures that hold replies to the design's schema."""
    schema = design.reply_schema
    return [measure for measure in design.measures if isinstance(measure, ValidJson) and measure.holds_to(schema)]


def with_reply_schema(design: Design, schema: Schema | None, *, is_checked: bool) -> Design:
    """The check of the earlier schema follows the new one, or goes."""
    checks = schema_checks(design)
    design = design.but(reply_schema=schema)
    if schema is None or not is_checked:
        return design.without_measures(checks)
    if not checks:
        return design.with_measure(ValidJson(name="Has the right fields", schema=schema, must_pass=True))
    measures = [measure.but(json_schema=schema) if measure in checks else measure for measure in design.measures]
    return design.but(measures=measures)


def _with_change(tools: Sequence[Tool], new: Tool, old: Tool | None) -> list[Tool]:
    """A variant's own fields and result stay, unless those are what was edited."""
    if old is None:
        return [*tools, new]
    changes: dict[str, object] = {"name": new.name, "description": new.description}
    if new.parameters != old.parameters:
        changes["parameters"] = new.parameters
    if new.result != old.result:
        changes["result"] = new.result
    return [tool.but(**changes) if tool.name == old.name else tool for tool in tools]


def _offering(variant: Variant, own: list[Tool], shared: list[Tool]) -> Variant:
    is_alike = own == shared or variant.recorded
    return variant.but(options=variant.options.but(tools=() if is_alike else tuple(own)))
