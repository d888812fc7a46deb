"""The helpers that outlive any one job or workspace."""

from dataclasses import dataclass, field
from typing import Any, Protocol, TypeVar

from workbench.politeness import SCORERS, Scorer, Scorers
from workbench.prompts import Renderer
from workbench.providers import Gateway, Keys
from workbench.providers.retirement import Retirements
from workbench.system import preferences


class Closable(Protocol):
    """Something that holds a process until it is closed."""

    def close(self) -> None: ...


Helper = TypeVar("Helper", bound=Closable)


@dataclass(slots=True)
class Services:
    """Nothing here starts a thread or a process until it is first used."""

    gateway: Gateway = field(default_factory=lambda: Gateway(Keys()))
    renderer: Renderer = field(default_factory=Renderer)
    scorers: Scorers = field(default_factory=Scorers)
    retirements: Retirements = field(default_factory=Retirements)
    helpers: dict[type, Any] = field(default_factory=dict)

    def helper(self, kind: type[Helper]) -> Helper:
        """The one of its kind, for a study that has a helper of its own."""
        helper: Helper = self.helpers.setdefault(kind, kind())
        return helper

    @property
    def scorer(self) -> Scorer:
        """The one that the user has chosen."""
        return self.scorers.get(preferences.load().scorer)

    @property
    def politeness(self) -> Scorer:
        """For results and exports, whose politeness must be that, whatever the gauge measures."""
        chosen = preferences.load().scorer
        return self.scorers.get(chosen if chosen in SCORERS else "tonebench")

    def close(self) -> None:
        self.gateway.close()
        self.renderer.close()
        self.scorers.close()
        for helper in self.helpers.values():
            helper.close()
