"""Signs a person in with GitHub, to learn who they are. Their token is used once, and dropped."""

from contextlib import closing
from dataclasses import dataclass, field

import requests
from authlib.common.errors import AuthlibBaseError
from authlib.integrations.requests_client import OAuth2Session

from edgetriage.github.errors import Refused, Transient
from edgetriage.github.hosts import web_url
from edgetriage.github.transport import Transport
from edgetriage.github.values import User


@dataclass(frozen=True)
class OAuthClient:
    client_id: str
    client_secret: str = field(repr=False)
    api_url: str
    timeout: int

    def authorization_url(self, callback: str, state: str, verifier: str) -> str:
        """Where GitHub asks the person to agree, before it sends them to the callback."""
        page = f"{web_url(self.api_url)}/login/oauth/authorize"
        with self._session(callback) as session:
            return str(session.create_authorization_url(page, state, verifier)[0])

    def user(self, callback: str, code: str, verifier: str) -> User:
        """Trades the code that the callback got for the account of the person who agreed."""
        endpoint = f"{web_url(self.api_url)}/login/oauth/access_token"
        try:
            with self._session(callback) as session:
                token = session.fetch_token(endpoint, code=code, code_verifier=verifier)
            authorization = f"Bearer {token['access_token']}"
        except AuthlibBaseError as error:
            raise Refused(f"GitHub refused the sign-in ({error.error})") from None
        except (requests.RequestException, KeyError):
            raise Transient(f"GitHub gave no usable answer at {endpoint}") from None
        with closing(Transport(self.api_url, self.timeout)) as transport:
            return transport.send("GET", "/user", authorization).checked().read(User)

    def _session(self, callback: str) -> OAuth2Session:
        return OAuth2Session(
            self.client_id,
            self.client_secret,
            token_endpoint_auth_method="client_secret_post",
            redirect_uri=callback,
            code_challenge_method="S256",
            default_timeout=self.timeout,
        )
