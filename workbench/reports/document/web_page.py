"""A document as one HTML page that needs nothing else. It keeps to the HTML that Qt can lay out for a PDF."""

import base64
import itertools
from collections.abc import Iterator, Sequence
from html import escape

from workbench.reports.document import blocks
from workbench.reports.document.blocks import Block, ReportDocument, Spanner, Tabulation, Text, spans_of
from workbench.system import paths

PAGE_WIDTH = 760  # pixels

_PAGE = """<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>{title}</title>
<style>{style}</style>
</head>
<body>
<h1>{title}</h1>
{body}
</body>
</html>
"""
_IN_A_BROWSER = (
    f"body {{ max-width: {PAGE_WIDTH}px; margin: 48px auto; padding: 0 20px; background: #fff; line-height: 1.35; }}\n"
    "img { max-width: 100%; height: auto; }\ntd, p { overflow-wrap: anywhere; }\n"
)


def html_of(document: ReportDocument, pictures: Sequence[bytes], *, for_print: bool = False) -> str:
    """`pictures` are PNG files, one for each of the document's figures."""
    style = paths.resource("document.css").read_text(encoding="utf-8")
    if not for_print:
        style += _IN_A_BROWSER
    parts = [_paragraph(line, "remark") for line in document.byline]
    waiting = iter(pictures)
    for wrapping, neighbours in itertools.groupby(document.blocks, _wrapping):
        parts.append(wrapping.format("\n".join(_block(block, waiting) for block in neighbours)))
    return _PAGE.format(title=escape(document.title), style=style, body="\n".join(parts))


def _wrapping(block: Block) -> str:
    """What it shares with its neighbours of the same kind."""
    match block:
        case blocks.Paragraph(role="bullet"):
            return "<ul>{}</ul>"
        case blocks.Verbatim():
            return '<table width="100%">{}</table>'
    return "{}"


def _block(block: Block, pictures: Iterator[bytes]) -> str:
    match block:
        case blocks.Heading():
            return f"<h{block.level + 1}>{_text(block.text)}</h{block.level + 1}>"
        case blocks.Paragraph(role="bullet"):
            return f"<li>{_text(block.text)}</li>"
        case blocks.Paragraph():
            return _paragraph(block.text, block.role)
        case blocks.Callout():
            opening = _paragraph(block.label, "remark") + _paragraph(block.headline, "headline")
            return _boxes([opening + "".join(map(_paragraph, block.sentences))], "callout")
        case blocks.Abreast():
            sides = zip(block.labels, block.texts, strict=True)
            return _boxes([_paragraph(label) + _paragraph(text) for label, text in sides], "side")
        case blocks.Verbatim():
            return f'<tr><td width="22%">{_text(block.label)}</td><td class="verbatim">{escape(block.text)}</td></tr>'
        case blocks.Tabulation():
            return _captioned(_table(block), label=block.label, title=block.title, note=block.note)
        case blocks.Picture():
            source = f"data:image/png;base64,{base64.b64encode(next(pictures)).decode()}"
            image = (
                f'<p class="picture"><img src="{source}" width="{PAGE_WIDTH}" alt="{escape(block.description)}"></p>'
            )
            if not block.label:
                return image
            return _captioned(image, label=block.label, title=block.figure.title, note=block.figure.caption)


def _captioned(content: str, *, label: str, title: str, note: Text) -> str:
    caption = f"{label}. {title}" if label else title
    heading = f"<h3>{_text(caption)}</h3>" if caption else ""
    return heading + content + _paragraph(note, "remark")


def _boxes(contents: Sequence[str], look: str) -> str:
    """Qt pads and shades only the cells of a table."""
    cells = [f'<td class="{look}" width="{100 // len(contents)}%">{content}</td>' for content in contents]
    return f'<table width="100%"><tr>{"".join(cells)}</tr></table>'


def _table(table: Tabulation) -> str:
    lines = [f"<thead>{_row(table.columns, 'th', table.shares)}</thead>"] if table.columns else []
    for row in table.rows:
        if isinstance(row, Spanner):
            lines.append(f'<tr><td class="italic" colspan="{len(table.columns)}">{_text(row.text)}</td></tr>')
        else:
            lines.append(_row(row, "td", table.shares))
    return '<table width="100%">' + "\n".join(lines) + "</table>"


def _row(cells: Sequence[Text], tag: str, shares: Sequence[int]) -> str:
    row = ""
    for cell, share in itertools.zip_longest(cells, shares):
        width = f' width="{share}%"' if share else ""
        row += f'<{tag} align="left"{width}>{_text(cell)}</{tag}>'
    return f"<tr>{row}</tr>"


def _paragraph(text: Text, look: str = "body") -> str:
    return f'<p class="{look}">{_text(text)}</p>' if text else ""


def _text(text: Text) -> str:
    """No text reaches the page unescaped, so none can be markup."""
    html = ""
    for span in spans_of(text):
        words = escape(span.text, quote=False).replace("\n", "<br>")
        html += words if span.emphasis == "text" else f'<span class="{span.emphasis}">{words}</span>'
    return html
