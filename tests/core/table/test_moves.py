import pytest

from cardtable.chat import Button
from tests.support.tables import mover, refusal, seated


@pytest.fixture
def room():
    return seated("ann", "bob", "cy", game="blackjack banter=off stack=2000")


def other_than(user):
    return "bob" if user == "ann" else "ann"


def test_a_move_causes_one_public_post_with_its_result_and_the_next_prompt(room):
    first = mover(room)
    (post,) = room.say(first, "!raise 10")
    assert post.text.startswith(f"{first.title()} bets $10.")
    (asked,) = post.post.prompt.users
    assert ("mention", asked.title(), asked) in [span for line in post.post.lines for span in line.spans]
    assert post.commands == ["call", "fold", "raise 11", "raise 23", "raise 36", "ask allin"]


@pytest.mark.parametrize(
    ("text", "flavour"),
    [
        ("!raise 10 leans back and grins", "leans back and grins"),
        ("*slides a stack forward* !raise 10", "*slides a stack forward*"),
        ("Well now.\n!raise 10", "Well now."),
    ],
)
def test_flavour_is_relayed_and_never_changes_the_move(room, text, flavour):
    name = mover(room).title()
    (post,) = room.say(mover(room), text)
    assert post.text.splitlines()[:2] == [f"{name}: {flavour}", f"{name} bets $10."]


@pytest.mark.parametrize(
    "text", ["!check !fold", "!check\n!fold", "!check/fold", "!call and raise 20", "!fold, !end"]
)
def test_two_moves_in_one_message_change_nothing(room, text):
    assert "two commands" in refusal(room, mover(room), text)


@pytest.mark.parametrize("text", ["raise 10.50", "raise -5", "raise 10 20", "raise 5000", "call 20", "hit"])
def test_money_is_never_guessed(room, text):
    assert refusal(room, mover(room), f"!{text}")


def test_a_move_out_of_turn_or_without_a_seat_is_refused(room):
    assert "not your turn" in refusal(room, other_than(mover(room)), "!fold")
    assert "no seat" in refusal(room, "dee", "!fold")
    assert "isn't a move in" in refusal(room, mover(room), "!challenge 1")


@pytest.mark.parametrize("text", ["nice hand", "just type !fold", "!weather", "40", "fold"])
def test_the_bot_is_silent_on_talk_and_on_other_bots_commands(room, text):
    assert room.say(mover(room), text) == []


def test_a_near_miss_gets_a_suggestion_only_from_a_seated_player(room):
    assert refusal(room, mover(room), "!rase 40") == "Did you mean !raise? I did nothing."
    assert room.say("dee", "!rase 40") == []


def test_in_private_anything_not_understood_points_to_help(room):
    assert "!help" in refusal(room, "dee", "hello there", chat=None)


def test_a_bare_number_in_reply_to_the_prompt_is_a_raise_to_it(room):
    turn = room.prompt().post.prompt.number
    assert "bets $40" in room.say(mover(room), "40", turn=turn)[0].text


@pytest.mark.parametrize(
    "text", ["call me later", "end of story", "fold or not, who knows", "5 minutes please"]
)
def test_a_reply_that_merely_starts_with_a_command_is_talk(room, text):
    before = dict(room.stored)
    for user in ("ann", mover(room)):
        room.say(user, text, addressed=True)
    assert room.stored == before


def test_field_case_15_an_old_button_is_refused_with_the_new_price(room):
    room.say(mover(room), "!raise 20")
    caller, old = mover(room), room.prompt().post.buttons[0]
    assert old.label == "Call $20"
    room.press(caller, old)
    room.say(mover(room), "!raise 900")
    assert "$880 to call" in refusal(room, caller, "!call", turn=old.turn)
    room.say(mover(room), "!fold")
    assert "Call $880" in refusal(room, caller, "!call", turn=old.turn)


def test_field_case_15_a_live_button_pressed_twice_is_one_move(room):
    while "hit" not in room.prompt().commands:
        room.say(mover(room), "!check")
    user, hit = mover(room), room.prompt().post.buttons[0]
    room.press(user, hit)
    assert "That turn is over" in refusal(room, user, "!hit", turn=hit.turn)


def test_the_all_in_button_asks_once_more(room):
    user, before = mover(room), dict(room.stored)
    (menu,) = room.press(user, room.prompt().post.buttons[-1])
    assert (menu.commands, room.stored) == (["allin", "ask"], before)
    assert room.press(user, menu.post.buttons[1])[0].commands == room.prompt().commands
    assert "all in" in room.press(user, menu.post.buttons[0])[0].text


def test_a_press_gets_exactly_one_popup_and_a_refusal_only_that(room):
    fold = Button("Fold", "fold", room.prompt().post.prompt.number)
    (refused,) = room.press(other_than(mover(room)), fold, popup=True)
    assert refused.popup and "not your turn" in refused.text
    (cards,) = room.press("cy", room.prompt().post.extras[0], popup=True)
    assert (cards.popup, cards.user) == (True, "cy") and "your cards" in cards.text
    assert [(h.popup, h.text == "") for h in room.press(mover(room), fold, popup=True)] == [
        (False, False),
        (True, True),
    ]


def test_cards_are_always_answered_in_private_and_a_stranger_gets_none(room):
    (own,), (strangers,) = room.say("ann", "!cards"), room.say("dee", "!cards", name="Ann")
    assert (own.chat, own.user) == (None, "ann") and "your cards" in own.text
    assert (strangers.user, strangers.text) == (
        "dee",
        "You have no cards, since you have no seat.",
    )


def test_a_move_in_private_is_played_at_the_table_and_confirmed(room):
    user = mover(room)
    confirmation, post = room.say(user, "raise 10", chat=None)
    assert (confirmation.user, confirmation.text) == (user, f"{user.title()} bets $10.")
    assert post.chat == "group" and post.text.startswith(confirmation.text)


def test_an_advance_move_is_private_and_leaves_the_turn_alone(room):
    turn, waiting = room.table_of().turn, other_than(mover(room))
    assert "only in a private chat" in refusal(room, waiting, "!next fold")
    (answer,) = room.say(waiting, "next fold", chat=None)
    assert (answer.user, room.table_of().turn) == (waiting, turn)


def test_field_case_13_answers_to_one_prompt_share_its_turn():
    room = seated("ann", "bob", "cy", game="blackjack banter=open")
    room.say(mover(room), "!fold")
    room.say(mover(room), "!fold")
    prompt = room.prompt().post.prompt
    (post,) = room.say("ann", "!say just type !fold", turn=prompt.number)
    assert "Ann: just type !fold" in post.text
    assert (post.post.prompt.number, sorted(post.post.prompt.users)) == (prompt.number, ["bob", "cy"])
    assert not any(span.kind == "mention" for line in post.post.lines for span in line.spans)


@pytest.mark.parametrize("game", ["blackjack", "pokermon"])
def test_every_command_has_help(game):
    room = seated("ann", "bob", game=game)
    listed = [
        span.text
        for line in room.say("ann", "!help")[0].post.lines
        for span in line.spans
        if span.kind == "command"
    ]
    assert len(listed) > 30
    for command in listed:
        assert command.split()[0] in room.say("ann", f"!help {command}")[0].text


def test_a_prize_is_announced_before_the_next_hand_is_dealt():
    room = seated("ann", "bob", "cy", game="pokermon quick")
    for move in ("!fold", "!allin", "!call"):
        room.say(mover(room), move)
    news = room.prompt().text
    assert news.index("is out in") < news.index(" earns ") < news.index(" deals.")
