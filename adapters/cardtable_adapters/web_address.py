"""Where the table in a browser is served, and to whom. Workers read this too, for their links."""

from typing import Annotated
from urllib.parse import urlsplit

from pydantic import Field, field_validator

from cardtable_adapters.settings import EnvSettings, is_web_address


class WebAddress(EnvSettings):
    web_port: Annotated[int, Field(ge=1, le=65535)] | None = None
    web_host: str = "127.0.0.1"
    web_url: str = ""
    web_guests: bool = True
    #: How many reverse proxies stand in front, each of which adds to `X-Forwarded-For`.
    web_proxies: Annotated[int, Field(ge=0, le=8)] = 0

    @property
    def url(self) -> str:
        """The address that people use, with no slash at its end. It is empty while the web is off."""
        if self.web_url or self.web_port is None:
            return self.web_url
        host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(self.web_host, self.web_host)
        return f"http://[{host}]:{self.web_port}" if ":" in host else f"http://{host}:{self.web_port}"

    @field_validator("web_host")
    @classmethod
    def _is_only_a_host(cls, host: str) -> str:
        host = host.strip().strip("[]")
        if "/" in host or host.count(":") == 1:
            raise ValueError("it must be an address with no port, such as 127.0.0.1 or 0.0.0.0")
        return host

    @field_validator("web_url")
    @classmethod
    def _is_a_site(cls, url: str) -> str:
        url = url.strip().rstrip("/")
        if url and (not is_web_address(url) or any(urlsplit(url)[3:]) or "@" in url):
            raise ValueError("it must look like https://cards.example.org")
        return url
