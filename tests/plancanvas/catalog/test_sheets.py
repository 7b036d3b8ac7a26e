import gzip
import io

import openpyxl
import pytest

from tests.specs import imported

CLEAN = "name,description\nfind_cafe,Find a café\nsend,Send it\n"


def workbook(*rows):
    book, content = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(content)
    return content.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        CLEAN.replace(",", ";").replace("\n", "\r\n").encode("cp1252"),
        (
            "Our tools, 2027\n\n" + CLEAN.replace("name,description", " NAME , Description").replace("\n", "\n,\n")
        ).encode(),
        gzip.compress(CLEAN.encode(), mtime=0),
        workbook(["Our tools"], [], ["Name", "Description"], ["find_cafe", "Find a café"], [], ["send", "Send it"]),
    ],
    ids=["mark", "utf-16", "windows", "untidy", "gzip", "xlsx"],
)
def test_a_sheet_as_people_save_it_reads_like_a_clean_one(content):
    assert imported(tools__csv=content).catalog == imported(tools__csv=CLEAN.encode()).catalog
    assert imported(tools__csv=content).catalog["find_cafe"].description == "Find a café"


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"a,b\n1,2", "no header row"), (b'name,description\nx,"open', "never closed"), (b"PK\x03\x04junk", "damaged")],
)
def test_a_sheet_that_cannot_be_read_says_why(content, cause):
    assert cause in imported(tools__csv=content).report.of("failed")[0].why


def test_a_list_of_parameters_keeps_its_names_types_and_marks():
    cell = "tags: list[str, int], unit: c|f, n: integer = 5, days: int required, limit=10, size integer, start date"
    inputs = imported(tools__csv=f'name,description,parameters\nx,Does it,"{cell}"'.encode()).catalog["x"].inputs
    assert {name: schema.kind for name, schema in inputs.properties.items()} == {
        "tags": "array",
        "unit": "string",
        "n": "integer",
        "days": "integer",
        "limit": "string",
        "size": "integer",
        "start date": "string",
    }
    assert inputs.required == ["days"]


def test_headings_may_be_in_a_teams_own_words():
    tool = imported(tools__csv=b"Tool name;What it does;Read/Write\nfind;Finds it;Read").catalog["find"]
    assert (tool.description, tool.effect) == ("Finds it", "read")
