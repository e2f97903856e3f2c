import pytest

from cardtable.chat import Mention
from cardtable_adapters.matrix.inbound.parsing import Said, read

ME = "@dealer:x.org"
ANN = "@ann:x.org"
REPLY = {"m.in_reply_to": {"event_id": "$prompt"}}


def said(body, html=None, relation=None, msgtype="m.text"):
    content = {"msgtype": msgtype, "body": body, "formatted_body": html, "m.relates_to": relation}
    return read(content, ME)


def pill(user, name):
    return f'<a href="https://matrix.to/#/{user}">{name}</a>'


@pytest.mark.parametrize(
    ("body", "html", "text", "name"),
    [
        ("!kick A&B", "!kick " + pill("%40ann%3Ax.org?via=x.org", "A&amp;B"), "!kick A&B", "A&B"),
        (f"!kick [Ann](https://matrix.to/#/{ANN})", None, "!kick Ann", "Ann"),
        (f"!kick {ANN}.", None, f"!kick {ANN}.", ANN),
    ],
)
def test_each_form_of_mention_is_found(body, html, text, name):
    assert said(body, html) == Said(text, (Mention(name, ANN),), None, False)


def test_a_reply_loses_its_quote_and_the_mentions_in_it():
    html = f"<mx-reply>{pill(ANN, 'Ann')}</mx-reply>Ann"
    assert said(f"> <{ME}> Ann: type\n> !fold\n\nAnn", html, REPLY) == Said("Ann", (), "$prompt", False)


def test_a_message_in_a_thread_is_not_a_reply():
    thread = REPLY | {"rel_type": "m.thread", "is_falling_back": True}
    assert said("40", relation=thread) == Said("40", (), None, False)


def test_a_message_that_opens_with_the_bots_name_is_meant_for_it():
    assert said("Dealer: call", pill(ME, "Dealer") + ": call") == Said("call", (), None, True)
    assert said("ask Dealer", "ask " + pill(ME, "Dealer")) == Said("ask Dealer", (), None, False)


def test_an_emote_is_text_and_a_picture_is_not():
    assert said("grins\n!call", msgtype="m.emote").text == "grins\n!call"
    assert said("!call", msgtype="m.image") is None


def test_odd_relations_do_no_harm():
    assert said("!call", html=7, relation={"m.in_reply_to": [1]}) == Said("!call", (), None, False)
