"""What a job learns about its models as it goes. Logic reads the values; `text` words them for display."""

from typing import Annotated, Literal

from pydantic import AfterValidator

from workbench.providers.catalog.features import CallFeature
from workbench.system.records import Record
from workbench.system.text.personal_paths import without_folder


class ModelNote(Record):
    """A note about one model, which it calls by its label."""

    model: Annotated[str, AfterValidator(without_folder)]


class SettingLeftOut(ModelNote):
    """The model takes no call with this setting."""

    kind: Literal["setting left out"] = "setting left out"
    setting: str  # "system" stands for the system message

    @property
    def text(self) -> str:
        if self.setting == "system":
            return f"{self.model} takes no system message, so it was put before the user's text."
        return f"{self.model} does not accept the setting “{self.setting}”, so it was left out."


class SettingIgnored(ModelNote):
    """The provider accepts this setting, and does not heed it."""

    kind: Literal["setting ignored"] = "setting ignored"
    setting: str

    @property
    def text(self) -> str:
        return f"The provider of {self.model} ignores the {self.setting.replace('_', ' ')}, so it had no effect."


class SettingsUnconfirmed(ModelNote):
    """The calls went to hosts that may ignore settings."""

    kind: Literal["settings unconfirmed"] = "settings unconfirmed"

    @property
    def text(self) -> str:
        return (
            f"No host of {self.model} takes all its settings, so some, such as the temperature, may have been ignored."
        )


class TemperatureCapped(ModelNote):
    """The temperature was lowered to the provider's highest."""

    kind: Literal["temperature capped"] = "temperature capped"
    most: float

    @property
    def text(self) -> str:
        return f"The provider of {self.model} allows no temperature above {self.most:g}, so it was {self.most:g}."


class EffortChanged(ModelNote):
    """Another reasoning effort was sent than the one that was chosen."""

    kind: Literal["effort changed"] = "effort changed"
    effort: str

    @property
    def text(self) -> str:
        return f"{self.model} lacks the reasoning effort that was asked for, so it got the nearest: {self.effort}."


class InACloud(ModelNote):
    """A server on this computer passes the model's calls on."""

    kind: Literal["in a cloud"] = "in a cloud"

    @property
    def text(self) -> str:
        return f"{self.model} runs in Ollama's cloud, so your prompts leave this computer, and it is not free."


class Reasons(ModelNote):
    """The model's replies have shown reasoning."""

    kind: Literal["reasons"] = "reasons"
    limit: int

    @property
    def text(self) -> str:
        return (
            f"{self.model} reasons before it answers, which takes many more tokens and raises the cost. "
            f"Its token limit is {self.limit:,}."
        )


class FilesLeft(ModelNote):
    """A batch's files are still at the provider."""

    kind: Literal["files left"] = "files left"

    @property
    def text(self) -> str:
        return f"The provider of {self.model} did not delete a batch's files. You can delete them on its website."


class LimitRenamed(ModelNote):
    """The token limit was sent under its other name."""

    kind: Literal["limit renamed"] = "limit renamed"
    name: str

    @property
    def text(self) -> str:
        return f"{self.model} wanted its token limit as “{self.name}”."


class LimitRaised(ModelNote):
    """The automatic token limit cut a reply off, and was raised for it."""

    kind: Literal["limit raised"] = "limit raised"
    most: int

    @property
    def text(self) -> str:
        return f"A reply of {self.model} that was cut off was asked for again, with up to {self.most:,} tokens."


class SpentOnReasoning(ModelNote):
    """A reply reached the token limit before any answer."""

    kind: Literal["spent on reasoning"] = "spent on reasoning"
    limit: int

    @property
    def text(self) -> str:
        return f"{self.model} spent its {self.limit:,} tokens on reasoning and gave no answer. Raise its token limit."


class PromptsCut(ModelNote):
    """The server read only a part of some prompts."""

    kind: Literal["prompts cut"] = "prompts cut"

    @property
    def text(self) -> str:
        return f"{self.model} seems to have cut long prompts short. Raise the server's context length."


class AskedByResponses(ModelNote):
    """The model's calls went by the second protocol."""

    kind: Literal["asked by responses"] = "asked by responses"

    @property
    def text(self) -> str:
        return f"{self.model} takes tools only through OpenAI's Responses interface, so it was asked through that."


class TurnsReordered(ModelNote):
    """The model takes a conversation only in strict turns."""

    kind: Literal["turns reordered"] = "turns reordered"

    @property
    def text(self) -> str:
        return (
            f"{self.model} needs the two sides to take turns, so messages in a row were joined, "
            "and a missing turn was filled with a short remark in brackets."
        )


class FeatureUnconfirmed(ModelNote):
    """Neither the reply to a probe nor its count of tokens showed whether the model heeds a feature."""

    kind: Literal["feature unconfirmed"] = "feature unconfirmed"
    feature: CallFeature

    @property
    def text(self) -> str:
        return f"A tiny test could not confirm that {self.model} can {self.feature.ability}. Read some of its replies."


class Slept(Record):
    """The computer slept while the job ran."""

    kind: Literal["slept"] = "slept"

    @property
    def text(self) -> str:
        return "The computer slept during the run, which went on afterwards."


CallNote = (
    SettingLeftOut
    | SettingIgnored
    | SettingsUnconfirmed
    | TemperatureCapped
    | EffortChanged
    | InACloud
    | Reasons
    | FilesLeft
    | LimitRenamed
    | LimitRaised
    | SpentOnReasoning
    | PromptsCut
    | AskedByResponses
    | TurnsReordered
    | FeatureUnconfirmed
    | Slept
)
