"""The `cardtable` command, with deals that are the same in every run. `TEST_DEALS=WORD` picks others."""

import hashlib
import os
from dataclasses import replace
from pathlib import Path

from cardtable_workers.cli import main
from cardtable_workers.runtime import wiring


def seeded(config, folder):
    """All who share the folder draw from one sequence, so that no two games have the same secret."""

    def draw_secret():
        with (folder / "secrets-drawn").open("ab", buffering=0) as tally:
            tally.write(b".")
            return hashlib.sha256(f"{os.environ.get('TEST_DEALS')} {tally.tell()}".encode()).hexdigest()

    return replace(config, draw_secret=draw_secret)


if __name__ == "__main__":
    unseeded = wiring.table_config
    wiring.table_config = lambda settings: seeded(unseeded(settings), Path.cwd())
    main()
