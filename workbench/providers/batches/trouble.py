"""What keeps a request about a batch from being done."""

from workbench.providers.protocols.failures import Action, CallFailure


class Trouble(Exception):
    """A failure, with the provider's code for it."""

    def __init__(self, failure: CallFailure, code: object = None) -> None:
        super().__init__(failure.text)
        self.failure = failure
        self.code = code

    @property
    def is_lasting(self) -> bool:
        """If so, the request surely did nothing, and there is no use in making it again."""
        return self.failure.action in {Action.PAUSE_MODEL, Action.PROBE}

    @property
    def is_not_found(self) -> bool:
        return self.failure.status == 404
