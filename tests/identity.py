"""An OpenID Connect provider on loopback, which signs in whoever types a name."""

import base64
import json
import secrets
import threading
import time
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

from joserfc import jwt
from joserfc.jwk import RSAKey

CLIENT, SECRET = "plancanvas", "the-client-secret"


class IdentityProvider:
    def __init__(self):
        self._key, self._grants = RSAKey.generate_key(2048, auto_kid=True), {}
        provider = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                address = urlsplit(self.path)
                self.reply(*provider.get(address.path, dict(parse_qsl(address.query))))

            def do_POST(self):
                form = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
                self.reply(*provider.token(form, self.headers.get("Authorization")))

            def reply(self, status, body, location=None):
                self.send_response(status)
                self.send_header("Content-Type", "text/html" if isinstance(body, str) else "application/json")
                if location:
                    self.send_header("Location", location)
                self.end_headers()
                self.wfile.write((body if isinstance(body, str) else json.dumps(body)).encode())

            def log_message(self, *_):
                pass

        self._http = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._http.server_port}"
        threading.Thread(target=self._http.serve_forever, args=(0.05,), daemon=True).start()

    def settings(self, operators=""):
        return {
            "PLANCANVAS_OIDC_URL": self.url,
            "PLANCANVAS_OIDC_CLIENT_ID": CLIENT,
            "PLANCANVAS_OIDC_CLIENT_SECRET": SECRET,
            "PLANCANVAS_COOKIE_SECRET": "a cookie secret that every replica has",
            "PLANCANVAS_OPERATORS": operators,
        }

    def get(self, path, query):
        if path == "/.well-known/openid-configuration":
            ends = {"authorization_endpoint": "authorize", "token_endpoint": "token", "jwks_uri": "keys"}
            return 200, {"issuer": self.url} | {name: f"{self.url}/{end}" for name, end in ends.items()}
        if path == "/keys":
            return 200, {"keys": [self._key.as_dict(private=False)]}
        if "name" not in query:
            kept = "".join(f'<input type="hidden" name="{escape(k)}" value="{escape(v)}">' for k, v in query.items())
            return 200, f'<form>{kept}<input name="name" aria-label="Name"><button>Continue</button></form>'
        self._grants[code := secrets.token_hex(8)] = query
        return 302, "", f"{query['redirect_uri']}?{urlencode({'code': code, 'state': query['state']})}"

    def token(self, form, authorization):
        grant = self._grants.pop(form.get("code"), None)
        if not grant or authorization != "Basic " + base64.b64encode(f"{CLIENT}:{SECRET}".encode()).decode():
            return 401, {"error": "invalid_client"}
        name, now = grant["name"], int(time.time())
        claims = {"iss": self.url, "aud": CLIENT, "sub": name, "iat": now, "exp": now + 3600, "nonce": grant["nonce"]}
        claims |= {"name": name, "email": f"{name}@example.com", "email_verified": name != "Unverified"}
        signed = jwt.encode({"alg": "RS256", "kid": self._key.kid}, claims, self._key)
        return 200, {"access_token": "unused", "token_type": "Bearer", "id_token": signed}

    def close(self):
        self._http.shutdown()
        self._http.server_close()
