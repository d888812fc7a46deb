from .runs import Runs as Runs
from .runs import State as State
from .runs import WordedItem as WordedItem
