"""Users' files and the values in them, however they were saved or typed."""

import os
import re
import unicodedata
from fractions import Fraction
from pathlib import Path

import charset_normalizer

from common.errors import BadInput

MOST_NAME = 80
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252", "mac_roman"]
_DECIMAL = re.compile(r"[-+]?(\d{1,15}([.,]\d{0,30})?|[.,]\d{1,30})([eE][-+]?\d{1,2})?")
_FRACTION = re.compile(r"([-+]?)(?:(\d{1,9}) +)?(\d)/([2-8])")


def read_bytes(path: Path, most_bytes: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(most_bytes + 1)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise BadInput(f"Cannot read '{path}': {cause}. {_where_else(path)}") from None
    if len(data) > most_bytes:
        raise BadInput(f"'{path}' is larger than {most_bytes / 1e6:g} MB. Check that it is the right file.")
    return data


def _where_else(path: Path) -> str:
    """Notepad and TextEdit add an ending of their own, which Explorer and Finder then hide."""
    longer = next(filter(os.path.isfile, (f"{path}{end}" for end in (".txt", ".rtf", ".csv", ".xlsx"))), None)
    return f"Did you mean '{longer}'?" if longer else "Check the file's name and folder."


def read_text(path: Path, most_bytes: int) -> str:
    return typed_text(read_bytes(path, most_bytes), str(path))


def decode(data: bytes) -> str | None:
    """None for what is not text. A few names and numbers are in no language, and look like noise."""
    matches = charset_normalizer.from_bytes(data, cp_isolation=_ENCODINGS, threshold=1, language_threshold=1)
    # The library ranks by looks alone, so it would take a short UTF-8 table with a ½ for Mac Roman.
    marked = [one for one in matches if one.bom or (one.encoding == "utf_8" and one.multi_byte_usage)]
    return next(map(str, [*marked, *matches]), None)


def typed_text(data: bytes, name: str) -> str:
    """Refuses the documents that people save in place of plain text, each with its remedy."""
    if data.startswith(b"{\\rtf"):
        raise BadInput(
            f"'{name}' is rich text. Save it as plain text: in TextEdit, choose Format > Make Plain Text."
        )
    if data.startswith(b"%PDF-"):
        raise BadInput(f"'{name}' is a PDF. Save the original as plain text or CSV.")
    if (text := decode(data)) is None:
        raise BadInput(f"'{name}' is not a text file. Save it as plain text or, if it is a table, as CSV.")
    return text


def tidy(text: str) -> str:
    """Without stray, doubled and invisible spaces."""
    if not text.isascii():
        text = re.sub("[\u200b\u2060\ufeff\u200e\u200f]", "", unicodedata.normalize("NFC", text))
    return " ".join(text.split())


def is_printable(text: str) -> bool:
    """Python counts joiners as unprintable, but emoji and several scripts need them."""
    return text.replace("\u200d", "").replace("\u200c", "").isprintable()


def printable(text: str) -> str:
    """Unable to steer a terminal."""
    return text if is_printable(text) else "".join(one if is_printable(one) else " " for one in text)


def is_name(text: str) -> bool:
    return 0 < len(text) <= MOST_NAME and is_printable(text)


def to_word(text: str) -> str:
    """'Out of Bounds' as 'out_of_bounds'."""
    return re.sub(r"[\s_\-\u2010-\u2014]+", "_", unicodedata.normalize("NFKC", tidy(text)).casefold()).strip(
        "_"
    )


def to_number(text: str) -> float | None:
    """Takes 34.5, 34,5, 34½ and 34 1/2. A comma is always a decimal comma: nothing here runs to thousands."""
    text = re.sub("([¼-¾⅐-⅞²³¹])", r" \1", text)
    text = (
        tidy(unicodedata.normalize("NFKC", text))
        .translate(str.maketrans("\u2212\u2013\u2044", "--/"))
        .replace("- ", "-")
    )
    if _DECIMAL.fullmatch(text):
        return float(text.replace(",", "."))
    found = _FRACTION.fullmatch(text)
    if found is None or int(found[3]) >= int(found[4]):
        return None
    size = float(int(found[2] or 0) + Fraction(int(found[3]), int(found[4])))
    return -size if found[1] == "-" else size


def to_jersey(text: str) -> str | None:
    """0 and 00 are two players, but 7, 07, #7 and a spreadsheet's 7.0 are one."""
    found = re.fullmatch(r"#? ?([0-9]{1,3})(?:[.,]0+)?", text.strip())
    return None if found is None else "00" if found[1] == "00" else str(int(found[1]))


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def quoted(value: object) -> str:
    """A bad value for a message: short, and unable to steer a terminal."""
    text = printable(str(value)[:81])
    return f"'{text if len(text) <= 80 else text[:77] + '...'}'"
