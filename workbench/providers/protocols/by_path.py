"""Chooses the protocol that a path speaks."""

import functools
from typing import TYPE_CHECKING

from workbench.providers.protocols.interface import RESPONSES, WireProtocol

if TYPE_CHECKING:
    pass


@functools.cache
def protocol_at(path: str) -> WireProtocol:
    # Imported late: the SDK takes a second to load.
    if path == RESPONSES:
        from workbench.providers.protocols.responses import Responses

        return Responses()
    from workbench.providers.protocols.chat_completions import ChatCompletions

    return ChatCompletions()
