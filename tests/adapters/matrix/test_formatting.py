import json

import pytest

from cardtable.chat import Line, Span
from cardtable_adapters.matrix.outbound.formatting import messages


def line(*spans):
    return Line("news", tuple(Span(*span) for span in spans))


def test_a_post_is_html_with_the_same_words_as_plain_text():
    lines = [
        line(("bold", "Pot $20"), ("text", " "), ("card", "A♠"), ("card", "10♥")),
        line(("mention", "Ann", "@ann:x.org"), ("text", ": "), ("command", "call"), ("italic", "now")),
    ]
    assert messages(lines, "?", {"@ann:x.org": "Ann"}) == [
        {
            "msgtype": "m.text",
            "body": "Pot $20 A♠10♥\nAnn: ?callnow",
            "format": "org.matrix.custom.html",
            "formatted_body": '<b>Pot $20</b> <b>A♠</b><b><span data-mx-color="#e5484d">10♥</span></b><br>'
            '<a href="https://matrix.to/#/%40ann%3Ax.org">Ann</a>: <code>?call</code><i>now</i>',
            "m.mentions": {"user_ids": ["@ann:x.org"]},
        }
    ]


def test_a_post_that_mentions_nobody_is_a_notice_that_says_so():
    (message,) = messages([line(("name", "Ann"))], "!", {})
    assert (message["msgtype"], message["m.mentions"]) == ("m.notice", {})


def test_a_player_whose_name_at_the_table_is_not_their_display_name_is_alerted_without_a_link():
    lines = [line(("mention", "Alex 2", "@a:x.org"), ("mention", "Player 3", "@b:x.org"))]
    (message,) = messages(lines, "!", {"@a:x.org": "Alex", "@b:x.org": "\u200b"})
    assert message["formatted_body"] == "<b>Alex 2</b><b>Player 3</b>"
    assert message["m.mentions"] == {"user_ids": ["@a:x.org", "@b:x.org"]}


def test_users_words_never_become_markup_or_a_mass_mention():
    (message,) = messages(
        [line(("name", "<b>_*[x&"), ("quote", "hi @Room"), ("mention", "</a>", '@"x:y'))],
        "!",
        {'@"x:y': "</a>"},
    )
    assert message["body"] == "<b>_*[x&hi @\u2060Room</a>"
    assert message["formatted_body"] == (
        '&lt;b&gt;_*[x&amp;<i>hi @\u2060Room</i><a href="https://matrix.to/#/%40%22x%3Ay">&lt;/a&gt;</a>'
    )


def test_a_post_too_long_for_an_event_is_split_with_nothing_lost():
    lines = [line(("text", f"{number} " + "山" * 200)) for number in range(40)]
    parts = messages(lines, "!", {})
    assert "\n".join(part["body"] for part in parts).split("\n") == [each.spans[0].text for each in lines]
    endless = messages([line(("text", "🂡" * 5000))], "!", {})
    assert "".join(part["body"] for part in endless) == "🂡" * 5000
    assert max(len(json.dumps(part)) for part in parts + endless) <= 40_000


@pytest.mark.parametrize("name", ["Ann", "R2D2", "J.R.", "@ann", "e\u0301ve", "👩‍🚀 Jo", "سارا"])
def test_a_quiet_message_holds_no_name_that_an_older_app_would_highlight(name):
    (content,) = messages([Line("news", (Span("name", name),))], "!", {}, quiet=True)
    assert name not in content["body"] and content["body"].replace("\u2060", "") == name
    assert "\u2060\u0301" not in content["body"]
