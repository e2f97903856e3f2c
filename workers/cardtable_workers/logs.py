"""Structured logs, on standard error. They hold ids and kinds of errors, never a card or a message."""

import logging
import sys
import threading

import structlog
from structlog.typing import Processor

from cardtable.table.processor import describe
from cardtable_workers.settings import Settings


def start_logging(settings: Settings, process: str) -> None:
    as_text = settings.log_format == "text" or (settings.log_format == "auto" and sys.stderr.isatty())
    renderer: Processor = structlog.processors.JSONRenderer()
    if as_text:
        renderer = structlog.dev.ConsoleRenderer(colors=sys.stderr.isatty(), pad_event_to=0)
    structlog.configure(
        processors=[
            lambda _, __, event: {**event, "process": process},
            structlog.processors.add_log_level,
            structlog.processors.TimeStamper(fmt="iso"),
            renderer,
        ],
        wrapper_class=structlog.make_filtering_bound_logger(settings.log_level),
        logger_factory=structlog.WriteLoggerFactory(sys.stderr),
    )
    logging.basicConfig(level=logging.WARNING, handlers=[_Libraries(logging.WARNING)], force=True)
    if settings.log_level != "debug":
        sys.excepthook = lambda _, error, __: _report_crash(error)
        threading.excepthook = lambda crash: _report_crash(crash.exc_value)


def _report_crash(error: BaseException | None) -> None:
    """Python's own report has the error's message, which may hold a card or a token."""
    if isinstance(error, Exception):
        structlog.get_logger().error("crashed", error=describe(error))


class _Libraries(logging.Handler):
    """Keeps only where a library complained. Its words may repeat a post, an address or a token."""

    def emit(self, record: logging.LogRecord) -> None:
        if record.name.startswith("rq."):
            return  # It reports each second of an outage, which the worker's own log says once.
        error = record.exc_info[0].__name__ if record.exc_info and record.exc_info[0] else None
        place = f"{record.name}:{record.lineno}"
        structlog.get_logger().warning("a library complained", place=place, error=error)
