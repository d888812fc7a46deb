from .document_price import document_in_figures as document_in_figures
from .forecast import Forecast as Forecast
from .forecast import Measured as Measured
from .forecast import Owed as Owed
from .forecast import estimate_of as estimate_of
from .forecast import forecast_of as forecast_of
from .power import outlook_of as outlook_of
from .speeds import known_speeds as known_speeds
