import pytest

from tests.support.stack import Stack
from tests.support.web import BOT_TOKEN, Site


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """Shared by the tests that kill nothing. It believes `X-Forwarded-For`, as behind a proxy."""
    with Stack(tmp_path_factory.mktemp("web")) as stack:
        yield Site(stack, telegram_token=BOT_TOKEN, web_proxies=1)
