"""Takes a picture of every screen of the page, on a phone and a desktop, light and dark.

.venv/bin/python -m tests.support.web_screens FOLDER [SCENE…]
"""

import sys
import tempfile
from pathlib import Path

from PIL import Image, ImageDraw

from tests.support.browser import DESKTOP, PHONE, Visitor, chromium
from tests.support.stack import Stack
from tests.support.web import Site, in_step

NAMES = ["Ann", "Bartholomew Featherstonehaugh III", "Chloé", "Дмитрий", "Eve", "فاطمه", "Gus", "Hana", "Ivo"]


README_SCREENS = ("turn-phone-light", "showdown-phone-dark", "choosing-phone-light")


class Camera:
    def __init__(self, site, browser, folder):
        self.site, self.browser, self.folder = site, browser, folder

    def visitor(self, socket=None, address=None):
        address = address or (socket and socket.address)
        url = f"{self.site.url}/#table={address}" if address else self.site.url
        visitor = Visitor(self.browser, url, socket.cookie if socket else "", device_scale_factor=2)
        visitor.sees(".page[data-status], .front")
        # Its timers stand still, so that the end of a hand stays for the picture.
        visitor.page.evaluate(
            "const wait = setTimeout; setTimeout = (f, ms) => wait(f, ms < 1000 ? ms : 6e5); 0"
        )
        return visitor

    def shoot(self, visitor, name):
        visitor.page.wait_for_timeout(150)
        for size, viewport in (("desktop", DESKTOP), ("phone", PHONE)):
            visitor.page.set_viewport_size(viewport)
            for scheme in ("light", "dark"):
                visitor.page.emulate_media(color_scheme=scheme)
                scale = "css" if size == "desktop" else "device"
                visitor.page.screenshot(path=self.folder / f"{name}-{size}-{scheme}.png", scale=scale)
        assert not visitor.faults, visitor.faults


def play_until(sockets, done, prefer=("check", "call", "stand", "pass", "auto")):
    while not done():
        mover = in_step(sockets)[0]
        commands = [offer["command"] for offer in mover.you["offers"]]
        mover.move(next((each for each in prefer if each in commands), commands[0]))
        in_step(sockets)


def front(camera):
    camera.shoot(camera.visitor(), "front")
    sockets = camera.site.guests_table("holdem", *NAMES[:3], start=False)
    camera.shoot(camera.visitor(address=sockets[0].address), "invited")
    host = camera.visitor(sockets[0])
    camera.shoot(host, "lobby")
    host.press("Options")
    camera.shoot(host, "options")


def nine(camera):
    sockets = camera.site.guests_table("holdem", *NAMES)
    for command in ("call", "raise 150", "fold", "call", "call", "fold"):
        in_step(sockets)[0].move(command)
    play_until(sockets, lambda: sockets[0].table["scene"]["cards"])
    for command in ("bet 400", "call", "raise 1200", "call"):
        in_step(sockets)[0].move(command)
    mover = in_step(sockets)[0]
    visitor = camera.visitor(mover)
    camera.shoot(visitor, "nine-turn")
    waiting = next(each for each in sockets if each.you.get("advance"))
    camera.shoot(camera.visitor(waiting), "nine-waiting")
    visitor.press("Table talk")
    camera.shoot(visitor, "talk")
    visitor.page.keyboard.press("Escape")
    play_until(sockets, lambda: sockets[0].table["hand"])
    camera.shoot(visitor, "nine-showdown")


def two(camera):
    sockets = camera.site.guests_table("omaha cash", *NAMES[:2])
    play_until(sockets, lambda: len(sockets[0].table["scene"]["cards"]) == 4 and sockets[0].you.get("offers"))
    visitor = camera.visitor(sockets[0])
    camera.shoot(visitor, "two-turn")
    visitor.press("Menu")
    camera.shoot(visitor, "menu")
    visitor.press("What beats what")
    visitor.sees("dialog .line, .chart-row")
    camera.shoot(visitor, "chart")


def blackjack(camera):
    sockets = camera.site.guests_table("blackjack quick", *NAMES[:6])
    play_until(sockets, lambda: any(o["command"] == "hit" for o in in_step(sockets)[0].you["offers"]))
    for command in ("hit", "stand", "hit", "hit", "stand", "hit"):
        in_step(sockets)[0].move(command)
    visitor = camera.visitor(in_step(sockets)[0])
    camera.shoot(visitor, "blackjack")
    play_until(sockets, lambda: in_step(sockets)[0].you.get("banter"))
    camera.shoot(visitor, "blackjack-showdown")
    camera.shoot(host := camera.visitor(sockets[0]), "banter")
    sockets[0].command("end")
    host.page.locator(".felt").click()
    host.sees(".ranking")
    camera.shoot(host, "over")


def open_picker(camera, sockets):
    challenger = in_step(sockets)[0]
    challenger.move(f"challenge {(challenger.you['seat'] + 1) % len(sockets) + 1}")
    play_until(sockets, lambda: challenger.you.get("picker"), prefer=("accept",))
    visitor = camera.visitor(challenger)
    visitor.press("Choose moves")
    visitor.page.locator(".pick").first.click()
    return visitor


def pokermon(camera):
    sockets = camera.site.guests_table("pokermon quick seats=9", *NAMES, start=False)
    sockets[0].until(lambda: sockets[0].table["status"] == "playing")
    camera.shoot(camera.visitor(in_step(sockets)[0]), "pokermon")
    visitor = open_picker(camera, sockets)
    visitor.press("Add a substitution")
    camera.shoot(visitor, "picker")
    for _ in range(2):
        in_step(sockets)[0].move("auto")
    visitor.sees(".beat")
    camera.shoot(visitor, "battle")


def readme(camera):
    """Three phones side by side, as `page.png`."""
    sockets = camera.site.guests_table("holdem", "Ann", "Bob", "Cy", "Dee", "Eve", "Fay")
    for command in ("raise 150", "call", "fold", "call", "fold", "call", "check", "bet 300", "raise 800"):
        in_step(sockets)[0].move(command)
    visitor = camera.visitor(in_step(sockets)[0])
    camera.shoot(visitor, "turn")
    play_until(sockets, lambda: sockets[0].table["hand"])
    camera.shoot(visitor, "showdown")
    sockets = camera.site.guests_table("pokermon quick", "Ann", "Bob", start=False)
    for socket, command in zip(
        (*sockets, sockets[0]), ("join Charizard", "join Venusaur", "start"), strict=True
    ):
        socket.command(command)
    camera.shoot(open_picker(camera, sockets), "choosing")
    phones = [Image.open(camera.folder / f"{name}.png") for name in README_SCREENS]
    (width, height), gap = phones[0].size, 40
    picture = Image.new("RGBA", (len(phones) * (width + gap) - gap, height))
    for place, phone in enumerate(phones):
        outline = Image.new("L", phone.size)
        ImageDraw.Draw(outline).rounded_rectangle((0, 0, width - 1, height - 1), 36, fill=255)
        ImageDraw.Draw(phone).rounded_rectangle((0, 0, width - 1, height - 1), 36, outline="#8a929b", width=3)
        picture.paste(phone, (place * (width + gap), 0), outline)
    picture.resize((picture.width * 2 // 3, height * 2 // 3), Image.LANCZOS).save(camera.folder / "page.png")


def notice(camera):
    camera.shoot(camera.visitor(address="w0"), "notice")


SCENES = {scene.__name__: scene for scene in (front, nine, two, blackjack, pokermon, notice, readme)}

if __name__ == "__main__":
    pictures = Path(sys.argv[1])
    pictures.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder, Stack(Path(folder)) as stack, chromium() as browser:
        camera = Camera(Site(stack), browser, pictures)
        for name in sys.argv[2:] or SCENES:
            SCENES[name](camera)
            for context in browser.contexts:
                context.close()
