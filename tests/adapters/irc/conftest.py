import pytest

from tests.support.irc_bot import Bot
from tests.support.irc_servers import InspIRCd, Ngircd


@pytest.fixture
def ngircd():
    with Ngircd() as server:
        yield server


@pytest.fixture(scope="session")
def running_inspircd():
    with InspIRCd() as server:
        yield server


@pytest.fixture
def inspircd(running_inspircd):
    yield running_inspircd
    running_inspircd.drop_clients()


@pytest.fixture
def start_bot():
    bots = []

    def start(server, channels="#cards", **settings):
        bots.append(Bot(server.settings(channels) | settings))
        return bots[-1].start()

    yield start
    for bot in bots:
        bot.stop()
