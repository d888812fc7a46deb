from .licences import LicensedPart as LicensedPart
from .licences import licensed_parts as licensed_parts
from .manual import manual_folder as manual_folder
from .manual import manual_pages as manual_pages
