import pytest

from edgetriage.github.hosts import default_origins, origin, web_url


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("HTTPS://Files.Example:443/a", "https://files.example"),
        ("http://files.example:443", "http://files.example:443"),
        ("http://[::1]:8000/", "http://[::1]:8000"),
        ("https://files.example@other.example/", None),
        ("https://files.example:port/", None),
        ("ftp://files.example/", None),
    ],
)
def test_origin(url, expected):
    assert origin(url) == expected


@pytest.mark.parametrize(
    ("api", "web"),
    [
        ("https://api.github.com/", "https://github.com"),
        ("https://api.acme.ghe.com", "https://acme.ghe.com"),
        ("https://git.example/api/v3", "https://git.example"),
    ],
)
def test_each_instance_serves_its_own_files(api, web):
    assert web_url(api) == web
    assert web in default_origins(api)
    assert ("https://objects.githubusercontent.com" in default_origins(api)) == ("github" in api)
