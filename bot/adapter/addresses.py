"""The public address of a platform's webhook."""

from pydantic import AfterValidator, HttpUrl, ValidationInfo


def ending_in(platform: str) -> AfterValidator:
    """Complete the address with the platform's name. Plain HTTP is for an API server of the operator's own."""

    def complete(url: HttpUrl | None, settings: ValidationInfo) -> HttpUrl | None:
        if url is None:
            return None
        if url.scheme != "https" and not settings.data.get("api_url", "").startswith("http:"):
            raise ValueError("this address must start with https://")
        if url.query is not None or url.fragment is not None or url.username:
            raise ValueError("this address can have only a host, a port and a path")
        is_complete = (url.path or "").rstrip("/").endswith(f"/{platform}")
        return HttpUrl(str(url).rstrip("/") + ("" if is_complete else f"/{platform}"))

    return AfterValidator(complete)
