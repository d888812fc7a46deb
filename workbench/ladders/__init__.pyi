from .ladder import NEUTRAL as NEUTRAL
from .ladder import Generation as Generation
from .ladder import Ladder as Ladder
from .ladder import LadderRow as LadderRow
from .ladder import Search as Search
from .padding import check_paddable as check_paddable
