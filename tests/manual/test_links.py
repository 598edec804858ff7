import re
from urllib.parse import unquote

import pytest

from league.network import messages
from tests.manual.pages import PAGES, ROOT, Page

APP = ("buzzref", "common", "controller", "game", "gui", "league", "vision")
CODE = (*APP, "simulator", "firmware", "hardware", "training", "installer", "tests")
every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def targets(page):
    for link in page.links:
        if not re.match(r"https?://", link):
            path, _, anchor = unquote(link).partition("#")
            yield link, (page.path.parent / path).resolve() if path else page.path, anchor


@every_page
def test_links_and_anchors_resolve(page):
    broken = [
        link
        for link, path, anchor in targets(page)
        if not path.exists() or (anchor and anchor not in Page(path).anchors)
    ]
    assert not broken


@every_page
def test_the_source_files_that_it_names_exist(page):
    paths = [span for span in page.code if re.fullmatch(rf"({'|'.join(CODE)}|scripts)/[\w./-]*", span)]
    topics = f"{messages.ROOT}/"
    assert [path for path in paths if not (ROOT / path).exists() and not path.startswith(topics)] == []


def test_the_architecture_page_names_every_package():
    named = {part for span in Page(ROOT / "docs/architecture.md").code for part in span.split("/")}
    packages = [path.parent.relative_to(ROOT) for top in APP for path in ROOT.glob(f"{top}/**/__init__.py")]
    assert packages
    assert [package for package in packages if package.name not in named] == []


def test_every_page_and_picture_is_linked_from_another():
    linked = {path for page in PAGES for _, path, _ in targets(page) if path != page.path}
    assert {path for path in ROOT.glob("docs/**/*") if path.is_file()} - linked == set()


def test_the_pages_that_the_code_names_exist():
    sources = [
        path for folder in CODE for path in ROOT.glob(f"{folder}/**/*") if path.suffix in (".py", ".h")
    ]
    sources += [path for path in ROOT.glob("scripts/*") if path.is_file()]
    named = {name for path in sources for name in re.findall(r"docs/[\w/-]+\.md", path.read_text("utf-8"))}
    assert named
    assert [name for name in named if not (ROOT / name).exists()] == []
