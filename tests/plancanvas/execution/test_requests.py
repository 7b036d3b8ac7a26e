import pytest

from plancanvas.domain.tools.arguments import faults
from plancanvas.domain.tools.tool import Http, Tool
from plancanvas.execution.failures import Failed
from plancanvas.execution.requests import outgoing
from plancanvas.secrecy import for_a_model, is_secret

LIST, RGB = ["blue", "a/b c"], {"R": 1, "G": 2}


def request(value, place, media_type=None, path="/x", **slot):
    http = Http(method="post", path=path, media_type=media_type, slots={"own": {"place": place, "name": "c", **slot}})
    return outgoing(http, "http://h/v1/", {"own": value})


@pytest.mark.parametrize(
    ("place", "style", "explode", "value", "ending"),
    [
        ("path", None, None, LIST, "/blue,a%2Fb%20c"),
        ("path", "simple", True, RGB, "/R=1,G=2"),
        ("path", "label", True, LIST, "/.blue.a%2Fb%20c"),
        ("path", "matrix", False, RGB, "/;c=R,1,G,2"),
        ("path", "matrix", True, LIST, "/;c=blue;c=a%2Fb%20c"),
        ("query", None, None, LIST, "/x?c=blue&c=a%2Fb%20c"),
        ("query", "form", False, RGB, "/x?c=R,1,G,2"),
        ("query", None, None, RGB, "/x?R=1&G=2"),
        ("query", "pipeDelimited", None, [1, 2], "/x?c=1%7C2"),
        ("query", "deepObject", True, RGB, "/x?c%5BR%5D=1&c%5BG%5D=2"),
        ("query", None, None, True, "/x?c=true"),
        ("query", None, None, "a&b=#", "/x?c=a%26b%3D%23"),
    ],
)
def test_a_value_is_written_in_its_style(place, style, explode, value, ending):
    made = request(value, place, path="/{c}" if place == "path" else "/x", style=style, explode=explode)
    assert made.url == f"http://h/v1{ending}"


@pytest.mark.parametrize(
    ("place", "media_type", "value", "content"),
    [
        ("field", "application/json", None, b'{"c": null}'),
        ("body", "application/json", [1], b"[1]"),
        ("body", "text/plain", "é", "é".encode()),
        ("field", "application/x-www-form-urlencoded", LIST, b"c=blue&c=a%2Fb%20c"),
    ],
)
def test_a_body_is_written_in_its_encoding(place, media_type, value, content):
    assert request(value, place, media_type).content == content


@pytest.mark.parametrize(("place", "value"), [("path", ".."), ("path", ""), ("header", "a\r\nX-Admin: 1")])
def test_a_value_cannot_leave_its_place(place, value):
    with pytest.raises(Failed):
        request(value, place, path="/{c}" if place == "path" else "/x")


def test_a_model_sees_neither_secrets_nor_personal_data_nor_too_much():
    said = for_a_model(
        {
            "note": "Ring +49 170 1234567 or ana@mail.test on 2027-05-12, Bearer abc.def-123",
            "passport": "X1",
            "api_key": "k",
            "rest": "word " * 999,
        }
    )
    assert said.startswith('{"note": "Ring [hidden] or [hidden] on 2027-05-12, [hidden]", "passport": "[hidden]"')
    assert len(said) <= 600


def test_a_credential_is_known_by_its_name_and_stays_out_of_messages():
    names = ["accessToken", "client_secret", "X-Api-Key", "max_tokens", "pageToken", "next_token", "secretary"]
    assert [name for name in names if is_secret(name)] == names[:3]
    tool = Tool(name="sign_in", parameters={"properties": {"password": {"minLength": 20}}})
    assert [fault.message for fault in faults(tool, {"password": "hunter2"})] == [
        "Password must have at least 20 characters."
    ]
