import pytest

pytest.importorskip("telegram", reason="install cardtable[telegram]")

from tests.support.telegram import telegram  # noqa: F401
from tests.support.telegram_stand_in import ann, bob, bot, group  # noqa: F401
