from .registration import changes_since as changes_since
from .registration import register as register
from .registration import terms_of as terms_of
