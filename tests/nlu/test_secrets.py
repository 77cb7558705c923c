import pytest
from hypothesis import given
from hypothesis import strategies as st

from nlu.secrets import mask_secrets

# Built from parts, so that no scanner takes this file for a leak.
TOKENS = [
    "xox" + "b-1234567890-abcdefGHIJKL",
    "1234567890:" + "AAF" + "x1" * 16,
    "ghp" + "_" + "a1B2" * 9,
    "AKIA" + "ABCDEFGH12345678",
    "sk-" + "proj-" + "a1B2" * 8,
    "eyJ" + "hbGciOiJIUzI1NiJ9.eyJzdWIiOiIxMjM0In0.c2lnbmF0dXJl",
    "-----BEGIN RSA PRIVATE" + " KEY-----\nMIIEow\nIBAAKC\n-----END RSA PRIVATE KEY-----",
]


@given(st.sampled_from(TOKENS), st.sampled_from(["", "use ", "`", '"', "=", "密钥", "https://api.example.org/bot"]))
def test_a_known_token_is_masked_wherever_it_stands(token, before):
    assert mask_secrets(f"{before}{token} and so on") == f"{before}[secret] and so on"


@pytest.mark.parametrize(
    ("text", "secret"),
    [
        ("postgres://app:{}@db.example.org/shop", "p@ss:word"),
        ('{{"user": "app", "password": "{}", "port": 5432}}', "open sesame"),
        ('{{\\"aws_secret_key\\":\\"{}\\"}}', "wJalr/K7MD+bPx"),
        ("export DB_PASSWORD={}", "hunter"),
        ("jdbc:mysql://db/shop?password={}&ssl=true", "hunter"),
        ("db:\n  password: {}\n  port: 5432", "hunter"),
        ("my password is {} and it is refused", "Tr0ub4dor&3"),
        ("login --password {} --verbose", "s3cret99"),
        ("curl -H 'Authorization: Bearer {}' localhost", "abc123def456ghi"),
        ("https://hooks.slack.com/services/{}", "T000/B000/abcdefghijklmnop"),
        ("мой пароль: {}", "qwerty123"),
        ("我的密码是{}，登录不了", "abc12345"),
        ("my seed phrase is {}", "apple bacon cable dance eagle fabric gadget habit icon jacket kitten label"),
    ],
)
def test_a_labelled_secret_is_masked_and_the_rest_is_kept(text, secret):
    assert mask_secrets(text.format(secret)) == text.format("[secret]")


@pytest.mark.parametrize(
    "text",
    [
        "How do I reset my password? The token is expired.",
        "Forgot your password: click the link in the email.",
        "The password is case-sensitive, and the token is 32-bit.",
        "Set API_KEY=<your key>, token=$TOKEN and password=${DB_PASSWORD}.",
        "To reset the password: https://example.org/reset",
        'password = os.environ["PASSWORD"]',
        "token=get_token()",
        "max_tokens=4096, bypass=always",
        "SyntaxError: Unexpected token: identifier",
        "git checkout 3f36a7d9e0a4d9c46cd52bd219d5df2379990dbc, then see sk-learn-compatible-estimators",
        "https://example.org:8080/users/@ann",
    ],
)
def test_talk_about_secrets_is_left_alone(text):
    assert mask_secrets(text) == text


@given(st.lists(st.sampled_from([*TOKENS, "password", "=", ": ", '"', " ", "x9y8", "://a:", "@", "\n"])).map("".join))
def test_masking_twice_changes_nothing_more(text):
    assert mask_secrets(mask_secrets(text)) == mask_secrets(text)
