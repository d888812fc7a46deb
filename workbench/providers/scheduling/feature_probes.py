"""Finds out by tiny calls whether a model heeds pictures, tools and a schema, before any real call has them.

A probe whose reply shows the feature settles it. Otherwise a control follows: the same question with a few sentences
in place of the feature. If the server counts more tokens for the control, it never gave the feature to the model.
"""

import functools
import io
import re
from dataclasses import dataclass

from workbench.chat import CallOptions, Conversation, Finish, Image, Reply, Tool, without_reasoning
from workbench.providers.calls import Request
from workbench.providers.catalog.features import CallFeature, features_of
from workbench.providers.protocols.failures import CallFailure
from workbench.providers.scheduling.traffic import NO_KEY, TILE_PIXELS, Call, call_of

QUESTIONS = {
    CallFeature.PICTURES: "Which colour fills this picture? Answer in one word.",
    CallFeature.TOOLS: "Ring the bell now, by calling the tool ring_bell.",
    CallFeature.SCHEMA: "Greet me in one word.",
    CallFeature.TOOLS_WITH_SCHEMA: "Ring the bell now, by calling the tool ring_bell.",
}
_COLOUR = (255, 128, 0)  # not one that a blind model tends to guess
_NAMES_THE_COLOUR = re.compile("orange|amber", re.IGNORECASE)
# It has fewer tokens than any model spends on the picture, or on the tool that holds it.
_FILLER = "This is only a test of the line, and nothing at all depends on it. There is no need to say much."
_TOOL = Tool(
    name="ring_bell",
    description=f"Rings the bell. {_FILLER}",
    parameters={"type": "object", "properties": {"times": {"type": "integer"}}},
)
_SCHEMA = {
    "type": "object",
    "properties": {"word": {"type": "string", "enum": ["hello"]}},
    "required": ["word"],
    "additionalProperties": False,
}
_ADVICE = "Nothing was left out to get a call through. Choose a model that can."


@dataclass(frozen=True, slots=True)
class _Doubt:
    """What came of a probe that did not show its feature."""

    result: Reply | CallFailure
    dialect: int  # the number of changes that the dialect had seen by then


class FeatureProbes:
    """Those of one model in one job. It gives one probe at a time, and is told what came of it."""

    def __init__(self) -> None:
        self._waiting: dict[CallFeature, Request] = {}  # each with a request whose settings the probe takes
        self._settled: set[CallFeature] = set()
        self._shown: set[CallFeature] = set()
        self._doubt: _Doubt | None = None
        self.unconfirmed: list[CallFeature] = []  # nothing showed whether the model heeds them
        self.lack: str | None = None  # why the model must pause

    @property
    def is_at_a_control(self) -> bool:
        return self._doubt is not None

    @property
    def is_waiting(self) -> bool:
        return bool(self._waiting)

    def expect_pictures(self) -> None:
        if CallFeature.PICTURES not in self._settled:
            self._waiting.setdefault(CallFeature.PICTURES, Request(_probe(CallFeature.PICTURES)))

    def expect(self, call: Call) -> None:
        if call.tiles or call.request.conversation.options:
            for feature in features_of(call.request.conversation):
                if feature not in self._settled:
                    self._waiting.setdefault(feature, call.request)

    def next_probe(self, dialect: int) -> Call | None:
        if not self._waiting or self.lack:
            return None
        if self._doubt and self._doubt.dialect != dialect:
            self._doubt = None  # a setting may have been to blame
        feature = self._feature
        like = self._waiting[feature]
        conversation = _control(feature) if self._doubt else _probe(feature)
        return call_of(Request(conversation, like.repeat, like.temperature), NO_KEY)

    def turned_down(self, probe: Call, failure: CallFailure) -> None:
        self._doubt = _Doubt(failure, probe.dialect)

    def answered(self, probe: Call, reply: Reply) -> None:
        feature = self._feature
        words = without_reasoning(reply.text)
        if self._doubt:
            self._compare(self._doubt.result, reply)
        elif _shows(feature, words, reply):
            self._shown.add(feature)
            self._settle()
        elif feature in {CallFeature.PICTURES, CallFeature.TOOLS}:
            self._doubt = _Doubt(reply, probe.dialect)
        elif feature is CallFeature.SCHEMA and words and reply.finish is not Finish.REFUSED:
            self._lacks("it answered a tiny test in plain words.")
        elif (
            feature is CallFeature.TOOLS_WITH_SCHEMA
            and CallFeature.TOOLS in self._shown
            and reply.finish is Finish.STOP
        ):
            self._lacks("in a tiny test it called a tool only when there was no schema.")
        else:
            self.unconfirmed.append(feature)
            self._settle()

    @property
    def _feature(self) -> CallFeature:
        return next(iter(self._waiting))

    def _compare(self, probed: Reply | CallFailure, control: Reply) -> None:
        if isinstance(probed, CallFailure):
            self._lacks(probed.quoted_after(f"a tiny test of that was turned down (error {probed.status})."))
        elif not probed.input_tokens or not control.input_tokens or probed.input_tokens == control.input_tokens:
            self.unconfirmed.append(self._feature)
            self._settle()
        elif probed.input_tokens < control.input_tokens:
            self._lacks("in a tiny test they never reached it.")
        else:
            self._settle()  # it read them, and what it makes of them is for the experiment to show

    def _settle(self) -> None:
        feature = self._feature
        self._settled.add(feature)
        del self._waiting[feature]
        self._doubt = None

    def _lacks(self, evidence: str) -> None:
        self.lack = f"It cannot {self._feature.ability}: {evidence} {_ADVICE}"


def _probe(feature: CallFeature) -> Conversation:
    question = Conversation.of(QUESTIONS[feature])
    match feature:
        case CallFeature.PICTURES:
            return question.with_pictures([_picture()])
        case CallFeature.TOOLS:
            return question.with_options(CallOptions(tools=(_TOOL,)))
        case CallFeature.SCHEMA:
            return question.with_options(CallOptions(reply_schema=_SCHEMA))
        case CallFeature.TOOLS_WITH_SCHEMA:
            return question.with_options(CallOptions(tools=(_TOOL,), reply_schema=_SCHEMA))


def _control(feature: CallFeature) -> Conversation:
    return Conversation.of(f"{QUESTIONS[feature]} {_FILLER}")


def _shows(feature: CallFeature, words: str, reply: Reply) -> bool:
    match feature:
        case CallFeature.PICTURES:
            return _NAMES_THE_COLOUR.search(words) is not None
        case CallFeature.SCHEMA:
            return "{" in words
        case CallFeature.TOOLS | CallFeature.TOOLS_WITH_SCHEMA:
            return bool(reply.tool_calls)


@functools.cache
def _picture() -> Image:
    """It is one whole tile, so that its bill shows what the model charges for one."""
    import PIL.Image

    png = io.BytesIO()
    PIL.Image.new("RGB", (TILE_PIXELS, TILE_PIXELS), _COLOUR).save(png, "PNG")
    return Image("probe", "", "image/png", width=TILE_PIXELS, height=TILE_PIXELS, data=png.getvalue())
