from .roles import TARGET_FORMS as TARGET_FORMS
from .roles import Roles as Roles
from .roles import TargetForm as TargetForm
