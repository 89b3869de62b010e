"""Where a GitHub instance keeps its API, its pages and its files."""

from urllib.parse import urlsplit

from edgetriage.errors import InputError

DEFAULT_API_URL = "https://api.github.com"

_DEFAULT_PORTS = {"http": 80, "https": 443}
_PUBLIC_FILE_HOSTS = (
    "github.com",
    "api.github.com",
    "gist.github.com",
    "gist.githubusercontent.com",
    "objects.githubusercontent.com",
    "user-images.githubusercontent.com",
    "private-user-images.githubusercontent.com",
    "github-production-user-asset-6210df.s3.amazonaws.com",
    "github-production-repository-file-5c1aeb.s3.amazonaws.com",
)


def origin(url: str) -> str | None:
    """Scheme, host and port in one spelling, or None unless it is a plain http(s) URL."""
    try:
        parts = urlsplit(url)
        host, port = parts.hostname, parts.port
    except ValueError:
        return None
    if parts.scheme not in _DEFAULT_PORTS or not host or "@" in parts.netloc:
        return None
    host = f"[{host}]" if ":" in host else host
    suffix = "" if port in (None, _DEFAULT_PORTS[parts.scheme]) else f":{port}"
    return f"{parts.scheme}://{host}{suffix}"


def checked_api_url(api_url: str) -> str:
    base = origin(api_url.strip())
    if base is None:
        raise InputError(
            "the GitHub API URL must look like https://api.github.com or https://HOST/api/v3"
        )
    return base + urlsplit(api_url.strip()).path.rstrip("/")


def web_url(api_url: str) -> str:
    """The address that people browse, for github.com, ghe.com and Enterprise Server."""
    api_url = checked_api_url(api_url)
    if api_url.endswith("/api/v3"):
        return api_url.removesuffix("/api/v3")
    return api_url.replace("://api.", "://", 1)


def default_origins(api_url: str) -> frozenset[str]:
    """The origins that this instance serves attachments and gists from."""
    if checked_api_url(api_url) == DEFAULT_API_URL:
        return frozenset(f"https://{host}" for host in _PUBLIC_FILE_HOSTS)
    web = web_url(api_url)
    # Enterprise Server moves files and gists to these subdomains under subdomain isolation.
    isolated = (web.replace("://", f"://{name}.", 1) for name in ("media", "gist"))
    return frozenset(filter(None, map(origin, (api_url, web, *isolated))))
