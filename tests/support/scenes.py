"""The pictures of a real game, played by computer players."""

from cardtable.chat.catalogue import load_catalogue
from cardtable.chat.renderer import Renderer
from cardtable.plugin import Chance
from cardtable.simulation.seating import admit, read_options
from cardtable.simulation.styles import choose


def pictures_of(game, names, words=("quick",), seed=b"pictures", style="easy"):
    """Yields "event", "status" or "hand" with each picture that a table could post, in order."""
    options = read_options(game, words)
    voice = Renderer(load_catalogue(game.wording), names, game.voices(options))
    chance = Chance(seed)
    step = game.begin(options, admit(game, options, [True] * len(names), seed), chance)
    for decision in range(100_000):
        state, prompt = step.state, game.prompt(step.state)
        scenes = [("event", event.scene) for event in step.events]
        scenes.append(("status", game.describe_table(game.view(state, None))[1]))
        seat = prompt.seats[0] if prompt else 0
        scenes.append(("hand", game.describe_hand(game.view(state, seat), seat)[1]))
        yield from ((kind, voice.picture(scene)) for kind, scene in scenes if scene)
        if not prompt:
            return
        step = game.play(state, seat, choose(game, state, seat, style, chance.computer(decision)), chance)
