"""The web adapter's settings."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from pydantic import SecretStr

from cardtable_adapters.web_address import WebAddress

_USUAL_PORTS = {"http": ":80", "https": ":443"}


class WebSettings(WebAddress):
    #: Telegram signs a Mini App's data with it.
    telegram_token: SecretStr | None = None
    #: For a browser whose own languages have no translation.
    language: str = "en"

    @property
    def is_secure(self) -> bool:
        return self.url.lower().startswith("https:")

    def is_own_origin(self, origin: str, host: str) -> bool:
        """Whether a request with these two headers comes from our own page.

        With no public address set, the page may be opened by any of the machine's IP addresses.
        """
        url = urlsplit(self.url.lower())
        if origin == f"{url.scheme}://{url.netloc.removesuffix(_USUAL_PORTS[url.scheme])}":
            return True
        return not self.web_url and origin == f"http://{host}" and _needs_no_dns(host)


def _needs_no_dns(host: str) -> bool:
    try:
        name = urlsplit(f"//{host}").hostname or ""
        return name == "localhost" or bool(ip_address(name))
    except ValueError:
        return False
