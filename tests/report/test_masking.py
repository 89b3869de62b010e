import pytest

from edgetriage.report.masking import mask

RANDOM = "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6"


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
