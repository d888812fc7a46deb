from .filler import check_paddable as check_paddable
from .ladder import NEUTRAL as NEUTRAL
from .ladder import EvolutionSettings as EvolutionSettings
from .ladder import Generation as Generation
from .ladder import Ladder as Ladder
from .ladder import LadderRow as LadderRow
