import json
import logging
import sys
import threading

import pytest
import structlog

from cardtable_workers.logs import start_logging
from cardtable_workers.settings import Settings

SECRET = "the ace of spades"


@pytest.fixture
def logged(own_logging, capsys):
    def run(action, **settings):
        start_logging(Settings(_env_file=None, **settings), "worker")
        action()
        return capsys.readouterr().err

    return run


def fail():
    raise KeyError(SECRET)


def crash_a_thread():
    thread = threading.Thread(target=fail)
    thread.start()
    thread.join()


def crash():
    try:
        fail()
    except KeyError:
        sys.excepthook(*sys.exc_info())


def complain_as_a_library():
    try:
        fail()
    except KeyError:
        logging.getLogger("a_library").exception("POST %s", SECRET)


def test_a_line_is_json_with_its_process_level_and_time(logged):
    line = json.loads(logged(lambda: structlog.get_logger().info("dealt", table="t")))
    assert line.pop("timestamp").endswith("Z")
    assert line == {"event": "dealt", "table": "t", "process": "worker", "level": "info"}


def test_the_level_and_the_format_are_obeyed(logged):
    log = structlog.get_logger()
    (line,) = logged(
        lambda: (log.info("dealt"), log.warning("late")), log_level="warning", log_format="text"
    ).splitlines()
    assert "late process=worker" in line


@pytest.mark.parametrize("mishap", [crash, crash_a_thread, complain_as_a_library])
def test_an_error_is_logged_by_its_kind_and_never_by_its_words(logged, mishap):
    text = logged(mishap)
    assert json.loads(text)["error"].startswith("KeyError") and SECRET not in text


def test_a_library_stays_quiet_at_the_debug_level_too(logged):
    assert logged(lambda: logging.getLogger("a_library").info(SECRET), log_level="debug") == ""
