import io
import zipfile

import openpyxl
from openpyxl.xml.constants import SHEET_MAIN_NS

from scripts.measuring.limits.case import Case, buzzref, saved
from scripts.measuring.spoiling import members, understated, zipped

PAGE = "xl/worksheets/sheet1.xml"
READ = "import pathlib, common.tables as t; assert len(t.read_table(pathlib.Path('t'), ['a'])) == 100_000"


def check(data):
    return buzzref("game", "check", saved("sheet", data))


def long_game(rows, *words):
    text = "play,roll,result\nkickoff,70\n" + "pass,,incomplete\n" * (rows - 1)
    return buzzref("game", words[0], saved("sheet", text), *words[1:])


def notes(size):
    return ("play,value\n" + f"note,{'n' * 994}\n" * 9_999).ljust(size, "\n")


def workbook(rows=b"", sheets=1, header="play", **parts):
    """`rows` is XML to go under the header."""
    book = openpyxl.Workbook()
    book.active.append([header])
    for _ in range(sheets - 1):
        book.create_sheet()
    book.save(data := io.BytesIO())
    found = members(data)
    found[PAGE] = found[PAGE].replace(b"</sheetData>", rows + b"</sheetData>")
    for name, change in parts.items():
        found[f"xl/{name}.xml"] = change(found[f"xl/{name}.xml"])
    return zipped(found, zipfile.ZIP_DEFLATED)


def one_text_many_times():
    found = members(io.BytesIO(workbook((b"<row>" + b'<c t="s"><v>0</v></c>' * 200 + b"</row>") * 4000)))
    kind = "application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"
    listed = f'<Override PartName="/xl/sharedStrings.xml" ContentType="{kind}"/></Types>'
    found["[Content_Types].xml"] = found["[Content_Types].xml"].replace(b"</Types>", listed.encode())
    found["xl/sharedStrings.xml"] = f'<sst xmlns="{SHEET_MAIN_NS}"><si><t>{"x" * 10**6}</t></si></sst>'
    return zipped(found, zipfile.ZIP_DEFLATED)


def entities(xml):
    names = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
    return f'<!DOCTYPE x [<!ENTITY e0 "ha">{names}]>'.encode() + xml[xml.index(b"<styleSheet") :].replace(
        b"</styleSheet>", b"&e10;</styleSheet>"
    )


def styles(count):
    return workbook(styles=lambda xml: xml.replace(b"</cellXfs>", b"<xf/>" * count + b"</cellXfs>"))


def wide_game(columns):
    text = b'<c t="inlineStr"><is><t>note</t></is></c>'
    return workbook((b"<row>" + text + b"<c><v>1234567.25</v></c>" * (columns - 1) + b"</row>") * 20_000)


CASES = {
    "Table of 10 MB": Case(lambda: check(notes(10_000_000))),
    "Table, a byte more": Case(lambda: check(notes(10_000_001)), "larger than 10 MB"),
    "Table that never ends": Case(lambda: buzzref("game", "check", "/dev/zero"), "larger than 10 MB"),
    "Table of 100,000 rows": Case(lambda: saved("t", "a\n" + "1\n" * 100_000) and ["-c", READ]),
    "Table of 100,001 rows": Case(lambda: check("play\n" + "note\n" * 100_001), "100000 rows"),
    "Table of 5 million rows": Case(lambda: check("play\n" + "a\n" * 4_999_990), "100000 rows"),
    "Table of one 10 MB cell": Case(lambda: check("x" * 10**7), "no table"),
    "Table of one row of 5 million cells": Case(lambda: check("a," * 5_000_000), "no column 'play'"),
    "Table of 10 million empty lines": Case(lambda: check("\n" * 10**7), "millions of lines"),
    "Table with a quote never closed": Case(lambda: check('play\n"' + "note\n" * 10**6), "never ends"),
    "Workbook of a million cells": Case(lambda: check(wide_game(50))),
    "Workbook of 1.1 million cells": Case(lambda: check(wide_game(55)), "a million cells"),
    "Workbook that unpacks to 49.9 MB": Case(lambda: check(workbook(b" " * 49_900_000))),
    "Workbook that unpacks to 50.1 MB": Case(lambda: check(workbook(b" " * 50_100_000)), "more than 50 MB"),
    "Workbook that hides 500 MB": Case(
        lambda: check(understated(workbook(b" " * 500_000_000), PAGE)), "not a workbook"
    ),
    "Workbook of 100 sheets": Case(lambda: check(workbook(sheets=100))),
    "Workbook of 101 sheets": Case(lambda: check(workbook(sheets=101)), "more than 100 sheets"),
    "Workbook with 1 MB of text in 800,000 cells": Case(lambda: check(one_text_many_times()), "MB of text"),
    "Workbook with 10,000 million XML entities": Case(
        lambda: check(workbook(styles=entities)), "not a workbook"
    ),
    "Workbook with 9 million styles": Case(lambda: check(styles(9_000_000)), "Save the table as CSV"),
    "Workbook with a row of 12 million cells": Case(
        lambda: check(workbook(b"<row>" + b"<c/>" * 12_000_000 + b"</row>")), "Save the table as CSV"
    ),
    "Workbook with XML 7 million deep": Case(
        lambda: check(workbook(b"<a>" * 7_000_000 + b"</a>" * 7_000_000)), "Save the table as CSV"
    ),
    "Game sheet of 20,000 plays, stats": Case(lambda: long_game(20_000, "stats")),
    "Game sheet of 20,000 plays, report": Case(lambda: long_game(20_000, "export", "--output", "a.html")),
    "Game sheet of 20,000 plays, log": Case(lambda: long_game(20_000, "export", "--output", "a.json")),
    "Game sheet of 20,000 plays, saved": Case(lambda: long_game(20_000, "export", "--output", "a.game")),
    "Game sheet of 20,001 plays": Case(lambda: long_game(20_001, "check"), "20000 rows"),
    "Game sheet that names 20,000 rulesets": Case(
        lambda: check("play,result\n" + "ruleset,miggle\n" * 20_000)
    ),
    "Game sheet note of 1,000 characters": Case(lambda: check("play,value\nnote," + "n" * 1000)),
    "Game sheet note of 1,001": Case(lambda: check("play,value\nnote," + "n" * 1001), "1000 characters"),
    "Game sheet name of 80 letters": Case(lambda: check("play,result,value\nteam,home," + "n" * 80)),
    "Game sheet name of 81": Case(lambda: check("play,result,value\nteam,home," + "n" * 81), "1 to 80"),
}
