"""The errors that are fit to show. Any other exception is a bug."""


class UserError(Exception):
    """Says what happened and what to do, in the user's words."""


class Cancelled(Exception):
    """The user stopped the job."""


def os_reason(error: OSError) -> str:
    """The system's reason, to follow a colon in a sentence."""
    return (error.strerror or str(error)).rstrip(".").lower()
