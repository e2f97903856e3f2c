"""What beats what: the answer to `rules hands`."""

from cardtable.games.poker.cards import faces, read_cards
from cardtable.plugin import Phrase, Scene, SceneRow, phrase

#: Each kind of hand, best first, with an example and how many of its cards are only kickers.
EXAMPLES = (
    ("royal_flush", "As Ks Qs Js Ts", 0),
    ("straight_flush", "9h 8h 7h 6h 5h", 0),
    ("quads", "Qs Qh Qd Qc 4s", 1),
    ("full_house", "Ks Kh Kd 7c 7s", 0),
    ("flush", "Ad Jd 8d 6d 2d", 0),
    ("straight", "Tc 9d 8s 7h 6c", 0),
    ("trips", "8s 8h 8c Kd 3s", 2),
    ("two_pair", "Jh Jc 5s 5d Ah", 1),
    ("pair", "Ts Td Kc 6h 2s", 3),
    ("high_card", "Ac Qd 9s 5h 3c", 4),
)


def hand_chart() -> tuple[Phrase, Scene]:
    rows = [
        SceneRow(
            phrase(f"chart.name.{kind}"),
            faces(read_cards(codes.split())),
            phrase(f"chart.note.{kind}"),
            spare,
        )
        for kind, codes, spare in EXAMPLES
    ]
    lines = [
        phrase("chart.row", number=number, name=row.label, cards=row.cards, note=row.note)
        for number, row in enumerate(rows, 1)
    ]
    return phrase("chart.all", rows=lines), Scene(phrase("chart.title"), rows=rows)
