"""Pictures in a column, in a folder and inside a log."""

import base64
import json

import PIL.Image
import pytest

from tests.support.samples.pictures import picture
from workbench.chat.stored import load_pictures
from workbench.datasets import DatasetError, ReadOptions, read_data
from workbench.datasets.pictures.preparation import BadPicture, prepared
from workbench.tasks import guess_roles_and_task


def put(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
    return path


def test_a_photo_is_turned_upright_scaled_and_stripped_once():
    exif = PIL.Image.Exif()
    exif.update({0x0112: 6, 0x013B: "Ann Private"})
    kept = prepared("a.jpg", picture((4000, 2000), kind="JPEG", exif=exif, comment="Ann Private"))
    assert (kept.width, kept.height, kept.media_type) == (784, 1568, "image/jpeg") and b"Ann" not in kept.data
    assert prepared("a.jpg", kept.data).data == kept.data
    assert prepared("b.png", picture()).data == picture()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: picture((9000, 9000), 0, mode="1"), "50 million pixels"),
        (lambda: picture() + bytes(20_000_000), "20 MB"),
        (lambda: picture((400, 400))[:200], "damaged"),
        (lambda: b"a secret key", "damaged"),
    ],
)
def test_a_bomb_or_a_broken_file_is_refused(content, cause):
    with pytest.raises(BadPicture, match=cause):
        prepared("a.png", content())


def test_a_column_of_files_is_found_and_a_row_without_its_picture_is_left_out(tmp_path):
    put(tmp_path / "pics" / "a.png", picture())
    lines = "photo,animal\npics\\a.png,cat\npics/a.png,dog\npics/lost.png,cat\nhttps://example.invalid/a.png,dog\n"
    table = read_data(put(tmp_path / "pets.csv", lines.encode()))
    roles, _ = guess_roles_and_task(table)
    assert (roles.attachment, roles.question, roles.target) == ("photo", None, "animal")
    assert len(table.rows) == 2 and list(table.pictures.values()) == [picture()]
    assert "not found (pics/lost.png)" in table.warnings[0] and "fetches none" in table.warnings[1]


@pytest.mark.parametrize("reference", ["../private.png", "{folder}/private.png", "link.png"])
def test_a_picture_outside_the_folder_needs_the_users_word(reference, tmp_path):
    private = put(tmp_path / "private.png", picture())
    data = put(
        tmp_path / "shared" / "data.csv", f"question,image\nWhat?,{reference.format(folder=tmp_path)}\n".encode()
    )
    if reference == "link.png":
        try:
            (data.parent / reference).symlink_to(private)
        except OSError:
            pytest.skip("This account may not make links.")
    with pytest.raises(DatasetError, match="outside its own folder"):
        read_data(data)
    asked = read_data(data, ReadOptions(can_ask=True))
    assert len(asked.outside) == 1 and not asked.pictures
    assert len(read_data(data, ReadOptions(allows_outside=True)).pictures) == 1


def test_subfolders_are_labels(tmp_path):
    for number, name in enumerate(["cats/1.png", "cats/2.PNG", "dogs/1.png", "dogs/notes.txt", ".hidden/1.png"]):
        put(tmp_path / "pets" / name, picture((10 + number, 10)))
    table = read_data(tmp_path / "pets")
    roles, task = guess_roles_and_task(table)
    assert (roles.target, roles.question, task) == ("label", None, "label")
    assert table.column("label") == ["cats", "cats", "dogs"] and len(table.pictures) == 3


def test_a_log_keeps_its_own_pictures_and_fetches_none(tmp_path):
    def asking(url):
        parts = [{"type": "text", "text": "What?"}, {"type": "image_url", "image_url": {"url": url}}]
        return json.dumps({"messages": [{"role": "user", "content": parts}]})

    lines = [
        asking("data:image/png;base64," + base64.b64encode(picture()).decode()),
        asking("https://example.invalid/a"),
    ]
    table = read_data(put(tmp_path / "log.jsonl", "\n".join(lines).encode()))
    [[kept]] = map(load_pictures, table.column("pictures"))
    assert table.pictures[kept.digest] == picture() and "fetches none" in table.warnings[0]
