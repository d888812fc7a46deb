"""What a conversation can ask of a model beyond text."""

import enum

from workbench.chat import Conversation


class CallFeature(enum.StrEnum):
    """Something that a model may lack, or ignore without a word. The values are those of the presets' `lacks`."""

    PICTURES = "pictures"
    TOOLS = "tools"
    SCHEMA = "schema"
    TOOLS_WITH_SCHEMA = "tools with schema"

    @property
    def ability(self) -> str:
        """It follows "cannot"."""
        return _ABILITIES[self]


_ABILITIES = {
    CallFeature.PICTURES: "see pictures",
    CallFeature.TOOLS: "use tools",
    CallFeature.SCHEMA: "keep to the reply's fields (a JSON schema)",
    CallFeature.TOOLS_WITH_SCHEMA: "use tools while the reply's fields are fixed (by a JSON schema)",
}


def features_of(conversation: Conversation) -> list[CallFeature]:
    options = conversation.options
    features = []
    if any(message.pictures for message in conversation.messages):
        features.append(CallFeature.PICTURES)
    if options.tools:
        features.append(CallFeature.TOOLS)
    if options.reply_schema is not None:
        features.append(CallFeature.SCHEMA)
    if options.tools and options.reply_schema is not None:
        features.append(CallFeature.TOOLS_WITH_SCHEMA)
    return features
