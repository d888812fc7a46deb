from .starters import rakovan_starters as rakovan_starters
from .wald import items_for_margin as items_for_margin
