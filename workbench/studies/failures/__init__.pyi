from .found_checks import add_check as add_check
from .found_checks import make_check as make_check
from .kinds import FailureKind as FailureKind
from .kinds import FailureKinds as FailureKinds
from .kinds import Ground as Ground
from .kinds import kinds_of_failure as kinds_of_failure
from .labels import have_labelled as have_labelled
from .labels import price_of_labelling as price_of_labelling
