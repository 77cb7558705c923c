"""The check of a token's form. A malformed one would be quoted in the HTTP libraries' errors."""

import re

from pydantic import AfterValidator, SecretStr


def shaped_like(pattern: str, example: str) -> AfterValidator:
    def check(token: SecretStr | None) -> SecretStr | None:
        if token and not re.fullmatch(pattern, token.get_secret_value(), re.ASCII):
            raise ValueError(f"this token should look like {example}")
        return token

    return AfterValidator(check)
