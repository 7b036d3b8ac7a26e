"""A REST server over lists of records: it pages and filters them, and notes each write.

python -m benchmarks.collections_server FILE PORT
"""

import json
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlsplit

Records = dict[str, list[dict[str, Any]]]

_PAGE = 10


def _answer(records: Records, method: str, path: str, query: dict[str, str]) -> tuple[int, Any]:
    """A record is known by the last id in its path, and the `name` of a list is searched for a part."""
    if method == "GET" and path in records:
        rows = [row for row in records[path] if query.get("name", "") in str(row.get("name", ""))]
        for key in query.keys() - {"name", "page", "per_page"}:
            rows = [row for row in rows if key not in row or str(row[key]).lower() == query[key].lower()]
        start = (int(query.get("page", 1)) - 1) * _PAGE
        return 200, rows[start : start + _PAGE]
    known = {str(row.get("id")): (rows, row) for rows in records.values() for row in rows}
    *_, last = parts = path.split("/")
    found = next((known[part] for part in reversed(parts) if part in known), None)
    if found is None:
        return (201, {"id": "new"}) if method == "POST" and not last.isdecimal() else (404, {"message": "Not found"})
    if method == "DELETE":
        if last not in known:
            return 404, {"message": "Not found"}
        found[0].remove(found[1])
        return 204, None
    return 200, found[1] if last in known or method != "GET" else []


class Collections(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self, records: Records, port: int = 0) -> None:
        super().__init__(("127.0.0.1", port), _Handler)
        self.records, self.url = records, f"http://127.0.0.1:{self.server_port}"
        self.calls: list[str] = []
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()


class _Handler(BaseHTTPRequestHandler):
    server: Collections
    protocol_version, wbufsize = "HTTP/1.1", -1

    def do_GET(self) -> None:
        self.rfile.read(int(self.headers["Content-Length"] or 0))
        target = urlsplit(self.path)
        self.server.calls.append(f"{self.command} {target.path}")
        status, value = _answer(self.server.records, self.command, target.path, dict(parse_qsl(target.query)))
        body = b"" if value is None else json.dumps(value).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    do_POST = do_PUT = do_PATCH = do_DELETE = do_GET

    def log_message(self, *_: Any) -> None:
        pass


if __name__ == "__main__":
    print(Collections(json.loads(Path(sys.argv[1]).read_bytes()), int(sys.argv[2])).url, flush=True)
    threading.Event().wait()
