"""The manual's examples run, and its links lead somewhere."""

import re
import shlex
import shutil

import pytest

from tests.support.experiments import ROOT, fresh_tonebench
from workbench.about import manual_folder, manual_pages

PAGES = {page.name: page for page in manual_pages()}


def test_help_and_the_readme_list_every_page():
    listed = set(re.findall(r"^\| \[.*\]\(docs/(.*)\.md\)", (ROOT / "README.md").read_text(encoding="utf-8"), re.M))
    assert set(PAGES) == listed == {path.stem for path in manual_folder().glob("*.md")}


@pytest.mark.parametrize("name", PAGES)
def test_every_link_and_picture_is_there(name):
    for file, anchor in re.findall(r'(?:href|src)="(?!https:)([^"#]*)#?([^"]*)"', PAGES[name].html()):
        assert (manual_folder() / file).exists(), file
        assert not anchor or f'id="{anchor}"' in PAGES[file.removesuffix(".md") or name].html(), anchor


def test_the_command_lines_examples_run(tmp_path):
    folder = shutil.copytree(manual_folder() / "examples", tmp_path / "examples")
    said = ""
    for line in re.findall(r"^tonebench (.*)", PAGES["command-line"].text, re.M):
        done = fresh_tonebench(*shlex.split(line), cwd=folder)
        assert done.returncode == 0, (line, done.stderr)
        said += done.stdout
    assert all(words in said for words in ("6 rows", "Polite scored", "Plain scored", "Wrote 6 ladders"))
    assert (folder / "report.pdf").read_bytes().startswith(b"%PDF")
