"""What `cardtable doctor` finds. A warning or a fault says how to mend it."""

from functools import partial
from typing import Literal, NamedTuple


class Finding(NamedTuple):
    grade: Literal["ok", "warning", "FAULT"]
    subject: str
    words: str


fine = partial(Finding, "ok")
warning = partial(Finding, "warning")
fault = partial(Finding, "FAULT")
