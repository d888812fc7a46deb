from .checks import Recheck as Recheck
from .checks import price_of_recheck as price_of_recheck
from .checks import recheck_of as recheck_of
from .checks import rechecks_after as rechecks_after
from .checks import start_recheck as start_recheck
from .successors import ModelGoing as ModelGoing
from .successors import models_going as models_going
from .successors import rechecks_on_successor as rechecks_on_successor
