"""The manual's examples run, and its links lead somewhere."""

import re
import shlex
import shutil

import click
import pytest

from tests.support.experiments import ROOT, fresh_tonebench
from workbench.about import manual_folder, manual_pages
from workbench.cli.main import tonebench as commands
from workbench.reports.exports.trial_table import COLUMNS, PARTNER_COLUMNS

PAGES = {page.name: page for page in manual_pages()}


def test_help_and_the_readme_list_every_page():
    listed = set(re.findall(r"^\| \[.*\]\(docs/(.*)\.md\)", (ROOT / "README.md").read_text(encoding="utf-8"), re.M))
    assert set(PAGES) == listed == {path.stem for path in manual_folder().glob("*.md")}


@pytest.mark.parametrize("name", PAGES)
def test_every_link_and_picture_is_there(name):
    for file, anchor in re.findall(r'(?:href|src)="(?!https:)([^"#]*)#?([^"]*)"', PAGES[name].html()):
        assert (manual_folder() / file).exists(), file
        assert not anchor or f'id="{anchor}"' in PAGES[file.removesuffix(".md") or name].html(), anchor


@pytest.mark.parametrize("file", ["README.md", "CHANGELOG.md"])
def test_the_readme_and_the_changelog_link_to_what_is_there(file):
    for path, anchor in re.findall(r"\]\((docs/[^)#]*)#?([^)]*)\)", (ROOT / file).read_text(encoding="utf-8")):
        assert (ROOT / path).exists(), path
        assert not anchor or f'id="{anchor}"' in PAGES[(ROOT / path).stem].html(), anchor


def test_the_manual_stays_short_enough_to_finish():
    assert len(PAGES) < 27
    assert sum(len(page.text.split()) for page in PAGES.values()) < 27_000


def test_every_command_flag_and_exported_column_is_named():
    names = [*commands.commands, *COLUMNS, *PARTNER_COLUMNS]
    for command in commands.commands.values():
        names += [option.opts[0] for option in command.params if isinstance(option, click.Option)]
    named = set(re.findall(r"[\w-]+", " ".join(re.findall(r"`([^`\n]+)`", PAGES["command-line"].text))))
    assert set(names) - named == set()


def test_the_command_lines_examples_run(tmp_path):
    folder = shutil.copytree(manual_folder() / "examples", tmp_path / "examples")
    said = ""
    for line in re.findall(r"^tonebench (.*)", PAGES["command-line"].text, re.M):
        done = fresh_tonebench(*shlex.split(line), cwd=folder)
        assert done.returncode == 0, (line, done.stderr)
        said += done.stdout
    assert all(words in said for words in ("6 rows", "Polite scored", "Plain scored", "Wrote 6 ladders"))
    assert (folder / "report.pdf").read_bytes().startswith(b"%PDF")
