from .panels import RatingTask as RatingTask
from .rating_intake import RatingIntake as RatingIntake
from .rating_sheet import column_widths as column_widths
from .rating_sheet import save_pictures as save_pictures
from .rating_sheet import sheet_of as sheet_of
from .returned_answers import summary as summary
from .returned_answers import take_answers as take_answers
