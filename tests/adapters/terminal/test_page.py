import io
from dataclasses import replace

import pytest

from cardtable.chat import File, Gauge, Line, Picture, PictureSeat, Post, Span
from cardtable_adapters.terminal.page import Page
from tests.support.terminal import line, news, your_turn

TABLE = Picture(
    "Showdown",
    (
        PictureSeat(1, "Ann", "$7,450", ("A♠", "🃏"), "Flush", "winner", Gauge("Pikachu", 45, 90)),
        PictureSeat(2, "山田", "$50", ("?", "?"), "", "folded", Gauge("Snorlax", 1, 125)),
    ),
    ("10♠", "2♦"),
    "Pot $900",
)


@pytest.fixture
def shown(monkeypatch):
    def show(post, *, colour=False, columns=80, encoding="utf-8"):
        for name in ("NO_COLOR", "FORCE_COLOR", "COLORTERM", "TTY_COMPATIBLE"):
            monkeypatch.delenv(name, raising=False)
        monkeypatch.setenv("TERM", "xterm-256color")
        monkeypatch.setenv("COLUMNS", str(columns))
        if colour:
            monkeypatch.setenv("FORCE_COLOR", "1")
        return Page(io.TextIOWrapper(io.BytesIO(), encoding)).post(post, with_question=True)

    return show


def saying(*spans):
    return Post("1", (Line("news", spans),))


def test_a_table_is_drawn_in_columns(shown):
    assert shown(Post("1", (), picture=TABLE)).splitlines() == [
        "╭─ Showdown ────────────────────────────────────────────────────╮",
        "│ [10♠] [2♦]  Pot $900                                          │",
        "│                                                               │",
        "│ * 1 Ann   $7,450  [A♠] [Joker]  ████░░░░ 45/90 Pikachu  Flush │",
        "│ - 2 山田     $50  [?] [?]       █░░░░░░░ 1/125 Snorlax        │",
        "╰───────────────────────────────────────────────────────────────╯",
    ]


def test_a_note_that_does_not_fit_goes_under_its_seat(shown):
    assert shown(Post("1", (), picture=TABLE), columns=64).splitlines()[3:6] == [
        "│ * 1 Ann   $7,450  [A♠] [Joker]  ████░░░░ 45/90 Pikachu │",
        "│     Flush                                              │",
        "│ - 2 山田     $50  [?] [?]       █░░░░░░░ 1/125 Snorlax │",
    ]


@pytest.mark.parametrize("columns", [20, 35, 50])
def test_a_narrow_terminal_loses_nothing_of_the_table(shown, columns):
    text = shown(Post("1", (), picture=TABLE), columns=columns)
    assert max(map(len, text.splitlines())) <= columns
    assert all(part in text for part in ("Ann", "$7,450", "[A♠]", "[Joker]", "Flush", "45/90", "Pikachu"))


def test_hearts_are_red_and_spades_are_black_on_white(shown):
    text = shown(saying(Span("card", "A♥"), Span("card", "K♠")), colour=True)
    assert "\x1b[1;38;5;160;48;5;231mA♥" in text
    assert "\x1b[1;38;5;16;48;5;231mK♠" in text


@pytest.mark.parametrize("kind", ["name", "mention", "quote", "text"])
def test_users_words_are_never_markup(shown, kind):
    words = "[bold red]x[/] :smile: <b>_*[x"
    assert shown(saying(Span(kind, words))) == words + "\n"


def test_no_escape_code_or_line_break_of_a_users_reaches_the_terminal(shown):
    words = "a\x1b[2Jb\nc\u202ed"
    seats = (PictureSeat(1, words, "$5", (words,), words, gauge=Gauge(words, 1, 2)),)
    post = replace(saying(Span("quote", words + " said")), picture=Picture(words, seats, (), words))
    assert shown(post, columns=200).count("a [2Jb c d") == 7


def test_direction_marks_leave_no_trace(shown):
    assert shown(saying(Span("text", "\u200f\u2068Ann\u2069: \u2066$20\u2069"))) == "Ann: $20\n"


def test_an_ascii_terminal_gets_letters_for_suits(shown):
    assert shown(saying(Span("card", "A♥"), Span("text", " · Zoë")), encoding="ascii") == "[Ah] - Zo?\n"


def test_the_question_comes_after_the_table(shown):
    lines = shown(replace(your_turn(), picture=TABLE)).splitlines()
    assert [lines[0], *lines[-2:]] == ["Bob bets $10.", "Ann, $10 to call.", "call, fold or raise 20"]


def test_buttons_with_no_hint_become_words_to_type(shown):
    assert shown(news("Well?", buttons=your_turn().buttons)) == "Well?\ncall · fold · raise 20 · allin\n"


def test_what_the_player_just_typed_is_not_repeated(shown):
    assert shown(Post("1", (line("Ann: grins", "echo"), line("Ann folds.")))) == "Ann folds.\n"


def test_a_file_is_replaced_by_its_words(shown):
    post = news("The secret is 1f.", file=File("game.json", "{}", (line("Ask for the record."),)))
    assert shown(post) == "The secret is 1f.\nAsk for the record.\n"


def test_a_table_takes_the_place_of_the_lines_that_it_repeats(shown):
    said = ["Ann calls.", "Showdown", "Ann: [A♠] [Joker] = flush", "Ann wins $900.", "Hand 2."]
    lines = shown(Post("1", tuple(map(line, said)), picture=TABLE)).splitlines()
    assert [lines[0], lines[1][:11], *lines[7:]] == ["Ann calls.", "╭─ Showdown", "Ann wins $900.", "Hand 2."]


@pytest.mark.parametrize("said", ["Ann: $7,451", "Ann: [A♥]", "Ann: $50", "Ann: flush, with a kicker"])
def test_a_line_that_adds_anything_to_the_table_is_kept(shown, said):
    assert shown(Post("1", (line(said),), picture=TABLE)).splitlines()[0] == said


def test_a_command_stands_out_with_or_without_colour(shown):
    post = saying(Span("command", "end"), Span("text", " closes it."))
    assert shown(post) == '"end" closes it.\n'
    assert shown(post, colour=True) == "\x1b[1;36mend\x1b[0m closes it.\n"


def test_a_wide_list_breaks_between_its_items(shown):
    text = shown(news("pot $500 · you have $90 · board A K J"), colour=True, columns=32)
    assert text == "pot $500 · you have $90\nboard A K J\n"


def test_a_joker_is_named_in_the_posts_language(shown):
    post = replace(saying(Span("text", "Флоп: "), Span("card", "🃏")), language="ru")
    text = shown(replace(post, picture=replace(TABLE, language="ru")))
    assert text.count("[Джокер]") == 2 and "Joker" not in text
