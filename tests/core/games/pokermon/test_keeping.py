import subprocess
import sys

from tests.support.pokermon import GAME, Table


def test_a_saved_state_is_a_few_kilobytes_at_a_full_table_after_a_battle():
    hole = "As Ah, Ks Kh, Qs Qh, Js Jh, Ts Th, 9s 9h, 6s 6h, 5s 5h, Ad Ac"
    table = Table(*[5000] * 9, hole=hole).check_down().play("challenge 1", "auto", "auto")
    assert len(GAME.save(table.state)) < 3000


def test_the_pokemon_data_is_not_read_until_it_is_needed():
    script = """
import sys
sys.addaudithook(lambda event, given: event == "open" and "showdown.json" in str(given[0]) and print("read"))
from cardtable.games.pokermon import Pokermon
game = Pokermon()
print("imported")
for name in ("gengar", "surf"):
    game.careers.answer({}, "dex", name)
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == ["imported", "read"]
