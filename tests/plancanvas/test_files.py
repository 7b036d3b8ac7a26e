import gzip

import pytest

from plancanvas.errors import PlancanvasError
from plancanvas.files import parse_document, parse_lines

TEXT = '{\r\n"city": "Zürich"\r\n}'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_a_file_reads_the_same_however_it_was_saved(encoding, pack):
    assert parse_document(pack(TEXT.encode(encoding)), "plan.json") == {"city": "Zürich"}


def test_yaml_dates_and_words_stay_text():
    assert parse_document(b"days: {2027-05-13: rain}\nc: NO\nd: on", "c.yaml") == {
        "days": {"2027-05-13": "rain"},
        "c": "NO",
        "d": "on",
    }


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"  ", "is empty"),
        (b'{"steps": [{"id": "a', "cut off"),
        (b'{"steps": [1,', "cut off"),
        (b'{"a": 1,\n "b" 2}', "line 2"),
        (b'{"a": NaN}', "NaN"),
        (b'{"a": 1e999}', "not a JSON value"),
        (b'{"a": 1, "a": 2}', "two different values"),
        (b'{"a": "\\ud800"}', "surrogate"),
        (b"[" * 5000, "nested"),
        (gzip.compress(b'{"a": 1}', mtime=0)[:-9], "gzip"),
        (b"\x89PNG\x00\x81", "not text"),
    ],
)
def test_a_bad_file_is_refused_by_its_cause(content, cause):
    with pytest.raises(PlancanvasError, match=cause):
        parse_document(content, "plan.json")


def test_a_code_fence_and_a_comment_line_are_not_content():
    assert parse_lines(b'```jsonl\r\n# Exported\r\n// today\r\n{"a": 1}\r\n```\r\n', "x.jsonl") == [(4, {"a": 1})]


@pytest.mark.parametrize(
    ("text", "cause"),
    [("a:\n\tb: 1", "Line 2 is indented with a tab"), ("a:\n  b:\xa01\n  c: 2", "Line 2 has a no-break space")],
)
def test_a_space_that_no_editor_shows_is_named(text, cause):
    with pytest.raises(PlancanvasError, match=cause):
        parse_document(text.encode(), "context.yaml")
