"""The one interface that every way of calling a model has."""

import abc
from collections.abc import Collection, Mapping
from typing import TYPE_CHECKING, Any, ClassVar

from workbench.chat import Conversation, Reply
from workbench.providers.catalog.model import Model
from workbench.providers.protocols.failures import Action, CallFailure, classify, error_in
from workbench.providers.protocols.replies import ReplyDraft, reply_of

if TYPE_CHECKING:
    import httpx2
    import openai

Body = dict[str, Any]
CHAT_COMPLETIONS = "/v1/chat/completions"
RESPONSES = "/v1/responses"
TOOLS = "tools"  # in the body of either
_UNREADABLE = CallFailure(Action.RETRY, "The server's answer could not be read.", maybe_billed=True)


class WireProtocol(abc.ABC):
    """Words a conversation as a request, sends that through the SDK, and reads the answer."""

    path: ClassVar[str]  # as a batch names it
    content_keys: ClassVar[frozenset[str]]  # of a body: those that every call has

    @abc.abstractmethod
    def body(self, model: Model, conversation: Conversation, settings: Mapping[str, Any]) -> Body:
        """`settings` have the names that the model's provider gives them."""

    @abc.abstractmethod
    async def send(self, client: "openai.AsyncOpenAI", body: Body) -> "httpx2.Response":
        """One attempt. It raises the SDK's errors."""

    @abc.abstractmethod
    def draft(self, model: Model, document: dict[str, Any]) -> ReplyDraft | CallFailure:
        """Of an answer that reports no error. It may raise where the answer has another shape than it should."""

    def settings_in(self, body: Body) -> list[str]:
        return [name for name in body if name not in self.content_keys]

    def read(
        self,
        model: Model,
        status: int,
        document: Any,
        *,
        headers: Mapping[str, str],
        settings: Collection[str],
        seconds: float = 0,
    ) -> Reply | CallFailure:
        """Of a single call, or of a batch's line. `settings` are those that the call carried."""
        if status != 200 or error_in(document):
            return classify(status, document, headers, settings)
        try:
            draft = self.draft(model, document)
        except (LookupError, TypeError, AttributeError):
            return _UNREADABLE
        if isinstance(draft, CallFailure):
            return draft
        return reply_of(model, draft, has_tools=TOOLS in settings, seconds=seconds)
