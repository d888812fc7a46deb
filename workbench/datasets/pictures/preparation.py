"""Makes a picture fit to keep and to send: upright, not larger than models look at, and without metadata."""

import io
import warnings
from typing import TYPE_CHECKING

from workbench.chat import Image
from workbench.chat.parts import digest_of
from workbench.datasets.table import DatasetError
from workbench.system import limits

if TYPE_CHECKING:
    import PIL.Image

PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".jfif", ".webp", ".gif", ".bmp", ".tif", ".tiff", ".heic", ".heif")
MEDIA_SUFFIXES = {"image/png": ".png", "image/jpeg": ".jpg"}  # what is kept; every provider takes these two
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF")
_LONGEST_SIDE = 1568  # pixels; providers scale a larger picture down themselves
_LARGEST_KEPT = 2_900_000  # bytes, which stay under Groq's 4 MB once they are encoded
_ABOUT_PIXELS = {"dpi", "gamma", "srgb", "chromaticity", "transparency", "interlace", "aspect", "progressive"}
_ABOUT_PIXELS |= {"progression", "jfif", "jfif_version", "jfif_unit", "jfif_density"}


class BadPicture(DatasetError):
    """Its message completes “the picture …”."""


def check_picture_size(size: int) -> None:
    if size > limits.PICTURE_BYTES:
        raise BadPicture(f"is above the limit of {limits.PICTURE_BYTES // 10**6} MB")


def prepared(name: str, content: bytes) -> Image:
    """With its `data`. A picture that was prepared before stays exactly as it is."""
    import PIL.Image

    check_picture_size(len(content))
    too_many = BadPicture(f"has more than the limit of {limits.PICTURE_PIXELS // 10**6} million pixels")
    try:
        with warnings.catch_warnings(action="ignore"), PIL.Image.open(io.BytesIO(content), formats=_FORMATS) as picture:
            is_small = max(picture.size) <= _LONGEST_SIDE and len(content) <= _LARGEST_KEPT
            picture.draft(None, (_LONGEST_SIDE, _LONGEST_SIDE))  # a large JPEG is then decoded at a part of its size
            if picture.width * picture.height > limits.PICTURE_PIXELS:
                raise too_many
            picture.load()
            media_type = picture.get_format_mimetype() or ""
            is_bare = _ABOUT_PIXELS.issuperset(picture.info) and picture.mode != "CMYK"
            if is_small and is_bare and media_type in MEDIA_SUFFIXES:
                return Image(name, digest_of(content), media_type, picture.width, picture.height, content)
            return _redrawn(name, picture)
    except PIL.Image.DecompressionBombError:
        raise too_many from None
    except (OSError, ValueError, SyntaxError, EOFError) as error:
        raise BadPicture("is damaged, or is not PNG, JPEG, WebP, GIF, BMP or TIFF") from error


def _redrawn(name: str, original: "PIL.Image.Image") -> Image:
    import PIL.Image
    import PIL.ImageOps

    picture = PIL.ImageOps.exif_transpose(original)
    if picture.mode.startswith("I;16"):
        picture = picture.convert("I").point(lambda level: level / 256)  # or all but the darkest greys turn white
    picture = picture.convert("RGBA" if picture.has_transparency_data else "RGB")
    picture.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE), PIL.Image.Resampling.LANCZOS)
    bare = PIL.Image.new("RGB", picture.size, "white")
    bare.paste(picture, mask=picture if picture.mode == "RGBA" else None)
    file = io.BytesIO()
    media_type = "image/png"
    is_photo = original.format in {"JPEG", "MPO"}
    if not is_photo:
        bare.save(file, "PNG")
    if is_photo or file.tell() > _LARGEST_KEPT:
        file = io.BytesIO()
        media_type = "image/jpeg"
        bare.save(file, "JPEG", quality=90)
    content = file.getvalue()
    return Image(name, digest_of(content), media_type, bare.width, bare.height, content)
