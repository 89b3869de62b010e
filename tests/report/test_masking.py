import random
import re
import string
import tomllib
from pathlib import Path

import pytest

from edgetriage.report.masking import mask, mask_post

RANDOM = "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6"
FORMS = tomllib.loads((Path(__file__).parents[1] / "data" / "masking.toml").read_text("utf-8"))
ALPHABETS = {
    "": string.ascii_letters + string.digits,
    "x": "0123456789abcdef",
    "U": string.ascii_uppercase + string.digits,
    "l": string.ascii_lowercase,
    "d": string.digits,
}


def filled(form, seed):
    """The form with random values in it, and every piece of six characters of those values."""
    rng, pieces = random.Random(f"{seed}{form}"), []

    def fill(field):
        value = "".join(rng.choices(ALPHABETS[field[1]], k=int(field[2])))
        pieces.extend(value[at : at + 6] for at in range(max(1, len(value) - 5)))
        return value

    return re.sub(r"\{([xUld]?)(\d+)\}", fill, form), pieces


@pytest.mark.parametrize("form", FORMS["secret"])
@pytest.mark.parametrize("around", ["{}", "I ran this:\n```\n{}\n```\nand it failed."])
def test_no_piece_of_an_ordinary_secret_is_left(form, around):
    for seed in range(3):
        text, pieces = filled(form, seed)
        masked = mask_post(around.format(text))
        assert not [piece for piece in pieces if piece in masked]
        assert masked.count("\n") == around.format(text).count("\n")
        assert mask_post(masked) == masked


@pytest.mark.parametrize("value", ["correct.horse", "john.smith!", "Summer(2024)", "_blue_horse"])
@pytest.mark.parametrize("form", ["DB_PASSWORD={}", "export PGPASSWORD={}", "run -e SECRET={} app"])
def test_a_password_in_the_environment_is_masked_though_it_looks_like_code(form, value):
    assert mask(form.format(value)).replace(")", "") == form.format("[masked]")


def test_a_password_in_sql_is_masked():
    assert "horse" not in mask("CREATE USER ana IDENTIFIED BY 'horse';")


@pytest.mark.parametrize("line", FORMS["ordinary"])
def test_an_ordinary_line_is_left(line):
    assert mask(line) == line


def test_our_marker_is_left_whatever_its_digests_look_like():
    marker = f"<!-- edgetriage answer hf-token 0123456789ab #1 pass=x7k2m9 key={RANDOM} -->"
    assert mask(f"{marker}\nkey={RANDOM}") == f"{marker}\nkey=[masked]"


@pytest.mark.parametrize(
    ("text", "masked"),
    [
        ("/m?password=hunter2&size=3", "/m?password=[masked]&size=3"),
        ("login(user, password='a b')", "login(user, password='[masked]')"),
        ("<password>hunter2</password>", "<password>[masked]</password>"),
        ("https://ana:a@b@host/x.git@v1", "https://[masked]@host/x.git@v1"),
        ("/home/ana/app/ui/home/Home.kt", "/home/user/app/ui/home/Home.kt"),
    ],
)
def test_only_the_secret_is_masked(text, masked):
    assert mask(text) == masked


@pytest.mark.parametrize(
    "template",
    [
        "ghp_{}",
        "ghs_1234_eyJhbGciOi.{}.c2lnbmF0dXJl",
        "github_pat_11{}",
        "--token hf_{}",
        "key=sk-proj-{}",
        "Authorization: Bearer {}",
        "curl -H 'authorization: token {}'",
        "https://ana:{}@example.com/simple",
        "AWS_SECRET_ACCESS_KEY={}",
        "HF_TOKEN={}",
        '{{"api_key": "{}"}}',
        "password: {}",
        "storePassword '{}'",
        'keyPassword = "my {} pass"',
        "WANDB_API_KEY  =  {}",
        "https://{}@example.com/a.git",
        "https://example.com/f?X-Amz-Signature={}&x=1",
        "-----BEGIN RSA PRIVATE KEY-----\n{}\n-----END RSA PRIVATE KEY-----",
        "-----BEGIN PRIVATE KEY-----\n{}",
    ],
)
def test_a_secret_is_masked_and_lines_keep_their_numbers(template):
    text = template.format(RANDOM)
    masked = mask(text)
    assert RANDOM not in masked
    assert masked.count("\n") == text.count("\n")
    assert mask(masked) == masked


@pytest.mark.parametrize(
    ("path", "masked"),
    [
        ("/home/ana.b/model.pte", "/home/user/model.pte"),
        ("'/Users/ana'", "'/Users/user'"),
        (r"C:\Users\Ana Lima\et\x.py", r"C:\Users\user\et\x.py"),
        (r"C:\\Users\\ana\\et", r"C:\\Users\\user\\et"),
        ("/mnt/c/Users/ana/et", "/mnt/c/Users/user/et"),
        ("/tmp/torchinductor_ana/x", "/tmp/torchinductor_user/x"),
        ("(et) ana@laptop et % ls", "(et) user@laptop et % ls"),
        (r"C:\Users\josé garcia\et", r"C:\Users\user\et"),
        ("/data/users/ana/et", "/data/users/user/et"),
        ("in /home/ana Then it/fails", "in /home/user Then it/fails"),
    ],
)
def test_an_account_name_is_masked(path, masked):
    assert mask(path) == masked


@pytest.mark.parametrize(
    "text",
    [
        "num_prompt_tokens 137 >= max_seq_len_ 128",
        "eos_token=<|endoftext|> tokenizer_path=tokenizer.json",
        "llama-sk-quantized_model_8da4w.pte",
        "key: (null), is_fallback: true",
        "/data/user/0/com.example.app/files/model.pte",
        "BuildId: 8065dc692f8e345f80fe49a1f2162d7e784b3499",
        "071372cfde6e9936c62eb92823742392af4a945570df5c5b34d3eed1b03813c3",
        "quantized_decomposed::dequantize_per_token: failed",
    ],
)
def test_what_a_diagnosis_needs_is_left(text):
    assert mask(text) == text


def test_what_follows_a_private_key_is_left():
    key = f"-----BEGIN PRIVATE KEY-----\n{RANDOM}\nab==\n-----END PRIVATE KEY-----"
    assert mask(f"{key}\nIt fails") == "[masked]\n\n\n-----END PRIVATE KEY-----\nIt fails"
