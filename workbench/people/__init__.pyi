from .foreword import WHY_EXCLUDED as WHY_EXCLUDED
from .foreword import Foreword as Foreword
from .foreword import ForewordQuestion as ForewordQuestion
from .foreword import Person as Person
from .foreword import own_words as own_words
from .panel import ME as ME
