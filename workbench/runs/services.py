"""The helpers that outlive any one job or workspace."""

from dataclasses import dataclass, field

from workbench.lab.observing import Parser
from workbench.politeness import SCORERS, Scorer, Scorers
from workbench.prompts import Renderer
from workbench.providers import Gateway, Keys
from workbench.providers.retirement import Retirements
from workbench.system import preferences


@dataclass(slots=True)
class Services:
    """Nothing here starts a thread or a process until it is first used."""

    gateway: Gateway = field(default_factory=lambda: Gateway(Keys()))
    renderer: Renderer = field(default_factory=Renderer)
    scorers: Scorers = field(default_factory=Scorers)
    retirements: Retirements = field(default_factory=Retirements)
    parser: Parser = field(default_factory=Parser)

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
        self.parser.close()
