"""Signing in with GitHub: the page on which a person agrees, and the trade of its code."""

import base64
import hashlib
import secrets
from urllib.parse import parse_qsl, urlencode

from edgetriage.demo.fake.accounts import Caller
from edgetriage.demo.fake.server import FakeRequest, FakeResponse, as_json

_PAGE = b"""<!doctype html><title>Authorize</title><form method="post">
<label>Username <input name="login"></label>
<button>Authorize</button><button name="cancel" value="1">Cancel</button></form>"""


class OAuth:
    def __init__(self, accounts):
        self.client_id, self.client_secret = "Iv23" + secrets.token_hex(8), secrets.token_hex(20)
        self.callback_urls = []
        self._accounts, self._codes = accounts, {}

    def answer(self, request: FakeRequest) -> FakeResponse:
        form = dict(parse_qsl(request.body.decode()))
        if request.path == "/login/oauth/access_token":
            # GitHub answers 200 to a refusal too, and JSON only on request.
            answer = self._trade(form)
            wants_json = "application/json" in request.headers.get("accept", "")
            return as_json(answer) if wants_json else FakeResponse(200, urlencode(answer).encode())
        asked = request.query
        if asked.get("client_id") != self.client_id:
            return FakeResponse(404, b"Not Found")
        if asked.get("redirect_uri") not in self.callback_urls:
            return FakeResponse(400, b"The redirect_uri is not associated with this application.")
        if request.method == "GET":
            return FakeResponse(200, _PAGE, {"Content-Type": "text/html"})
        if "cancel" in form:
            back = {"error": "access_denied"}
        else:
            back = {"code": secrets.token_hex(10)}
            self._codes[back["code"]] = asked, form["login"]
        query = urlencode(back | {"state": asked.get("state", "")})
        return FakeResponse(302, headers={"Location": f"{asked['redirect_uri']}?{query}"})

    def _trade(self, form):
        if (form.get("client_id"), form.get("client_secret")) != (
            self.client_id,
            self.client_secret,
        ):
            return {"error": "incorrect_client_credentials"}
        asked, login = self._codes.pop(form.get("code"), ({}, None))
        digest = hashlib.sha256(form.get("code_verifier", "").encode()).digest()
        challenge = ("S256", base64.urlsafe_b64encode(digest).decode().rstrip("="))
        if (asked.get("code_challenge_method"), asked.get("code_challenge")) != challenge:
            return {"error": "bad_verification_code"}
        if form.get("redirect_uri") != asked["redirect_uri"]:
            return {"error": "redirect_uri_mismatch"}
        token = self._accounts.issue_token("ghu", Caller(login))
        return {"access_token": token, "token_type": "bearer", "scope": "", "expires_in": 28800}
