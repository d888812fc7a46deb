"""The helpers that outlive any one job or workspace."""

from dataclasses import dataclass, field

from workbench.politeness import Scorer, StrategyScorer
from workbench.prompts import Renderer
from workbench.providers import Gateway, Keys


@dataclass(slots=True)
class Services:
    """Nothing here starts a thread or a process until it is first used."""

    gateway: Gateway = field(default_factory=lambda: Gateway(Keys()))
    renderer: Renderer = field(default_factory=Renderer)
    scorer: Scorer = field(default_factory=StrategyScorer)

    def close(self) -> None:
        self.gateway.close()
        self.renderer.close()
        self.scorer.close()
