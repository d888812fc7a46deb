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


class LimitRenamed(Record):
    kind: Literal["limit renamed"] = "limit renamed"
    model: str
    name: str

    @property
    def text(self) -> str:
        return f"{self.model} wanted its token limit as “{self.name}”."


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


CallNote = SettingLeftOut | LimitRenamed | SpentOnReasoning | PromptsCut | Slept
