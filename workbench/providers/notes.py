"""What a job learns about its models as it goes. Logic reads the values; `text` words them for display."""

from typing import Literal

from workbench.system.records import Record


class SettingLeftOut(Record):
    kind: Literal["setting left out"] = "setting left out"
    model: str
    setting: str  # "system" stands for the system message

    @property
    def text(self) -> str:
        if self.setting == "system":
            return f"{self.model} takes no system message, so it was put before the user's text."
        return f"{self.model} does not accept the setting “{self.setting}”, so it was left out."


class SettingIgnored(Record):
    kind: Literal["setting ignored"] = "setting ignored"
    model: str
    setting: str

    @property
    def text(self) -> str:
        return f"The provider of {self.model} ignores the {self.setting.replace('_', ' ')}, so it had no effect."


class SettingsUnconfirmed(Record):
    kind: Literal["settings unconfirmed"] = "settings unconfirmed"
    model: str

    @property
    def text(self) -> str:
        return (
            f"No host of {self.model} takes all its settings, so some, such as the temperature, may have been ignored."
        )


class TemperatureCapped(Record):
    kind: Literal["temperature capped"] = "temperature capped"
    model: str
    most: float

    @property
    def text(self) -> str:
        return f"The provider of {self.model} allows no temperature above {self.most:g}, so it was {self.most:g}."


class Reasons(Record):
    kind: Literal["reasons"] = "reasons"
    model: str
    limit: int

    @property
    def text(self) -> str:
        return (
            f"{self.model} reasons before it answers, which takes many more tokens and raises the cost. "
            f"Its token limit is {self.limit:,}."
        )


class FilesLeft(Record):
    kind: Literal["files left"] = "files left"
    model: str

    @property
    def text(self) -> str:
        return f"The provider of {self.model} did not delete a batch's files. You can delete them on its website."


class LimitRenamed(Record):
    kind: Literal["limit renamed"] = "limit renamed"
    model: str
    name: str

    @property
    def text(self) -> str:
        return f"{self.model} wanted its token limit as “{self.name}”."


class LimitRaised(Record):
    kind: Literal["limit raised"] = "limit raised"
    model: str
    most: int

    @property
    def text(self) -> str:
        return f"A reply of {self.model} that was cut off was asked for again, with up to {self.most:,} tokens."


class SpentOnReasoning(Record):
    kind: Literal["spent on reasoning"] = "spent on reasoning"
    model: str
    limit: int

    @property
    def text(self) -> str:
        return f"{self.model} spent its {self.limit:,} tokens on reasoning and gave no answer. Raise its token limit."


class PromptsCut(Record):
    kind: Literal["prompts cut"] = "prompts cut"
    model: str

    @property
    def text(self) -> str:
        return f"{self.model} seems to have cut long prompts short. Raise the server's context length."


class Slept(Record):
    kind: Literal["slept"] = "slept"

    @property
    def text(self) -> str:
        return "The computer slept during the run, which went on afterwards."


CallNote = (
    SettingLeftOut
    | SettingIgnored
    | SettingsUnconfirmed
    | TemperatureCapped
    | Reasons
    | FilesLeft
    | LimitRenamed
    | LimitRaised
    | SpentOnReasoning
    | PromptsCut
    | Slept
)
