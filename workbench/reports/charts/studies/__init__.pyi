from . import lab_figures as lab_figures
from .people_sheets import about_people as about_people
from .tone_figures import by_level as by_level
from .tone_figures import fitness as fitness
from .tone_figures import survey_maps as survey_maps
