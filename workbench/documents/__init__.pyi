from .content import DocumentError as DocumentError
from .reader import DOCUMENT_SUFFIXES as DOCUMENT_SUFFIXES
from .reader import TEXT_SUFFIXES as TEXT_SUFFIXES
from .reader import read_document as read_document
