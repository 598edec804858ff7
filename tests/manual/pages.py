"""The manual's pages, read for their commands, examples, links and tables."""

import re
import shlex
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[2]
SHELL = ("", "sh", "bat")
_PROGRAM = re.compile(r"(\w+=\S+ )*(buzzref|scripts/[\w-]+|python3?|pip|sudo|git|openscad|journalctl)( |$)")


@dataclass(frozen=True)
class Step:
    """A command, a Python example, or an example file."""

    text: str
    language: str = "sh"
    saved_as: str | None = None
    in_prose: bool = False

    @property
    def words(self):
        return shlex.split(self.text, comments=True)


@dataclass(frozen=True)
class Page:
    path: Path

    @property
    def name(self):
        return self.path.relative_to(ROOT).as_posix()

    @cached_property
    def text(self):
        return self.path.read_text("utf-8")

    @cached_property
    def tokens(self):
        return MarkdownIt().enable("table").parse(self.text)

    @property
    def inline(self):
        return [child for token in self.tokens for child in token.children or ()]

    @property
    def code(self):
        return [token.content for token in self.inline if token.type == "code_inline"]

    @property
    def links(self):
        return [link for token in self.inline if (link := token.attrs.get("href") or token.attrs.get("src"))]

    @property
    def anchors(self):
        """As GitHub makes them from the headings."""
        titles = (
            "".join(part.content for part in title.children)
            for opening, title in zip(self.tokens, self.tokens[1:], strict=False)
            if opening.type == "heading_open"
        )
        return {re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-") for title in titles}

    @property
    def steps(self):
        found = []
        for token in self.tokens:
            if token.type in ("fence", "code_block"):
                found += _block(token.info, token.content)
            spans = (child.content for child in token.children or () if child.type == "code_inline")
            found += [Step(span, in_prose=True) for span in spans if _PROGRAM.match(span)]
        return found


def _block(info, content):
    language, _, rest = info.partition(" ")
    if language in SHELL:
        content = content.replace("\\", "/") if language == "bat" else content.replace("\\\n", " ")
        lines = (shlex.split(line, comments=True) for line in content.splitlines())
        return [Step(shlex.join(words)) for words in lines if words]
    if title := re.fullmatch(r'title="(.+)"', rest):
        return [Step(content, language, title[1])]
    return [Step(content, language)] if language == "python" else []


def page(name):
    return Page(ROOT / name)


PAGES = [
    page("README.md"),
    page("CHANGELOG.md"),
    *map(Page, sorted(ROOT.glob("docs/**/*.md"))),
    page("hardware/README.md"),
]
