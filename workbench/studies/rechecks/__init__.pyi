from .checks import Recheck as Recheck
from .checks import price_of_recheck as price_of_recheck
from .checks import recheck_of as recheck_of
from .checks import rechecks_after as rechecks_after
from .checks import start_recheck as start_recheck
