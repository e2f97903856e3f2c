"""The CPU time of a picture, against that of another release in the same run.

    python -m benchmarks.pictures [FOLDER or COMMIT]

Each release draws the same pictures of real games, once each and in the order of play, in a process of its
own. They take turns, so that load hits both alike. It exits with 1 if the target is missed.
"""

import json
import os
import subprocess
import sys
from contextlib import ExitStack
from dataclasses import asdict
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from cardtable.games.blackjack import Blackjack
from cardtable.games.pokermon import Pokermon
from tests.support.scenes import pictures_of

ROOT = Path(__file__).parent.parent
FIRST_RELEASE = "178e052"
MOST_SHARE = 1 / 3
EACH_GAME = 120
NAMES = ["Ann", "Bob", "Chloé", "Дима", "Eve", "Nguyễn"]

# Reads a picture from each line, and answers with the CPU seconds and the bytes that it took.
DRAWER = """
import json, sys, time
from cardtable.chat import Gauge, Picture, PictureSeat
from cardtable_adapters.pictures.table import png

for line in sys.stdin:
    told = json.loads(line)
    for seat in told["seats"]:
        seat.update(cards=tuple(seat["cards"]), gauge=seat["gauge"] and Gauge(**seat["gauge"]))
    seats = tuple(PictureSeat(**seat) for seat in told["seats"])
    picture = Picture(told["title"], seats, tuple(told["cards"]), told["caption"])
    start = time.process_time()
    size = len(png(picture))
    print(time.process_time() - start, size, flush=True)
"""


def pictures():
    for game, options in ((Pokermon(), ["quick", "seats=6"]), (Blackjack(), ["quick"])):
        played = (picture for _, picture in pictures_of(game, NAMES, options, style="caller"))
        seen = set()
        yield from islice((new for new in played if not (new in seen or seen.add(new))), EACH_GAME)


def checkout(release, stack):
    if Path(release).is_dir():
        return Path(release)
    folder = stack.enter_context(TemporaryDirectory())
    archive = subprocess.run(["git", "archive", release], cwd=ROOT, capture_output=True, check=True)
    subprocess.run(["tar", "-x"], input=archive.stdout, cwd=folder, check=True)
    return Path(folder)


def drawer(folder, stack):
    env = os.environ | {"PYTHONPATH": os.pathsep.join(str(folder / part) for part in ("core", "adapters"))}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    return stack.enter_context(subprocess.Popen([sys.executable, "-c", DRAWER], env=env, **pipes))


def cost(process, picture):
    print(json.dumps(asdict(picture)), file=process.stdin, flush=True)
    seconds, size = process.stdout.readline().split()
    return float(seconds), int(size)


def main(release=FIRST_RELEASE):
    with ExitStack() as stack:
        drawers = [drawer(folder, stack) for folder in (checkout(release, stack), ROOT)]
        costs = [[cost(process, picture) for process in drawers] for picture in pictures()]
    totals = []
    for name, own in zip((release, "this one"), zip(*costs, strict=True), strict=True):
        seconds, size = (sum(column) / len(own) for column in zip(*own, strict=True))
        totals.append(seconds)
        print(f"{name}: {seconds * 1000:.1f} ms of CPU and {size / 1000:.0f} KB a picture")
    share = totals[1] / totals[0]
    print(f"{share:.2f} of the CPU over {len(costs)} pictures (target: {MOST_SHARE:.2f} or less)")
    return share <= MOST_SHARE


if __name__ == "__main__":
    sys.exit(0 if main(*sys.argv[1:]) else 1)
