"""The words for whether a simulated user kept to its manner."""

from workbench.analysis.challenges.manner import MannerTook
from workbench.reports.text.challenges.words import ChallengeWords
from workbench.reports.text.steps import NextStep


class MannerWords(ChallengeWords[MannerTook]):
    """The words for a manner that did or did not show in the messages."""

    in_a_paper = "Fidelity of the simulated user"
    kind = MannerTook
    question = "Did the simulated user keep to its manner?"
    problem = "a manner that did not show"
    steps = (NextStep.RUN_AGAIN,)
    why = "Read its messages under Replies. A stronger model as the user, or a plainer manner, may do better."

    @property
    def result(self) -> str:
        challenge = self.challenge
        if challenge.means is None:
            return f"The politeness gauge could score too few messages of {challenge.politer} and {challenge.ruder}."
        politer, ruder = challenge.means
        said = (
            f"On the politeness gauge, from 0 to 1, its messages average {politer:.2f} as {challenge.politer} and "
            f"{ruder:.2f} as {challenge.ruder}."
        )
        if challenge.held:
            return f"{said} That is a clear difference."
        if challenge.is_about_politeness:
            return f"{said} So it was not clearly politer as {challenge.politer}."
        return f"{said} That is no clear difference, and the gauge sees nothing but politeness."

    @property
    def headline(self) -> str:
        challenge = self.challenge
        return (
            f"No verdict on {challenge.ruder} against {challenge.politer}: the simulated user did not keep to its "
            "manner, as far as its messages show."
        )

    @property
    def gives_the_figures(self) -> bool:
        return True

    def qualified(self, headline: str) -> str:
        return f"{headline} Nothing confirms that the simulated user kept to its manner, so read its messages."
