from .foreword import Foreword as Foreword
from .foreword import Person as Person
from .foreword import Question as Question
from .foreword import own_words as own_words
from .foreword import why_excluded as why_excluded
from .panel import ME as ME
