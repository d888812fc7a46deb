import zipfile

import docx
import pytest
from PIL import Image

from workbench.datasets import DatasetError, read_file


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "GIF", "WebP", "TIFF", "BMP"])
def test_a_picture_is_named_whatever_its_ending(tmp_path, kind):
    Image.new("RGB", (4, 4)).save(tmp_path / "a.csv", kind)
    with pytest.raises(DatasetError, match=rf"a picture \({kind}\)"):
        read_file(tmp_path / "a.csv")


def older_office_file(*streams):
    entries = (name.encode("utf-16-le").ljust(128, b"\0") for name in ("Root Entry", *streams))
    return b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1".ljust(512, b"\0") + b"".join(entries)


@pytest.mark.parametrize(
    ("content", "kind"),
    [
        (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "HEIC"),
        (b'<?xml version="1.0"?>\n<svg/>', "SVG"),
        (older_office_file("WordDocument", "Workbook"), "a Word document"),
        (older_office_file("PowerPoint Document"), "a PowerPoint presentation"),
    ],
    ids=["heic", "svg", "doc", "ppt"],
)
def test_a_file_is_named_by_its_content(tmp_path, content, kind):
    (tmp_path / "a.xls").write_bytes(content)
    with pytest.raises(DatasetError, match=kind):
        read_file(tmp_path / "a.xls")


def test_newer_office_files_are_named(tmp_path):
    docx.Document().save(tmp_path / "a.xlsx")
    with zipfile.ZipFile(tmp_path / "b.csv", "w") as archive:
        archive.writestr("ppt/presentation.xml", "<presentation/>")
    for name, kind in (("a.xlsx", "a Word document"), ("b.csv", "a PowerPoint presentation")):
        with pytest.raises(DatasetError, match=kind):
            read_file(tmp_path / name)


def test_a_table_that_starts_like_a_picture_is_read(tmp_path):
    (tmp_path / "a.csv").write_text("BMI,label\n21,usual\n33,high\n")
    assert read_file(tmp_path / "a.csv").columns == ["BMI", "label"]
