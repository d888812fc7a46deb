"""Documents with no Qt to draw their charts."""

import io

from PIL import Image

from workbench.reports.document import html_of


def blank_pictures(document):
    png = io.BytesIO()
    Image.new("RGB", (70, 30), "white").save(png, "PNG")
    return [png.getvalue()] * len(document.figures)


def page_of(document):
    return html_of(document, blank_pictures(document))
