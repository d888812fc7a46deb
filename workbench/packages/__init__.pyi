from .attachments import Included as Included
from .attachments import are_at_hand as are_at_hand
from .attachments import files_in_words as files_in_words
from .contents import Contents as Contents
from .manifest import SUFFIX as SUFFIX
from .opener import Opened as Opened
from .opener import design_for_another_model as design_for_another_model
from .opener import open_package as open_package
