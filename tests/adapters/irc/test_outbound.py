import asyncio
from contextlib import closing
from dataclasses import replace

import pytest

from cardtable.chat import Line, Span
from cardtable_adapters.adapter import ChatGone, RetryLater, Unreachable
from tests.support.irc_bot import line, post
from tests.support.irc_wire import Wire
from tests.support.processes import wait_for


def advice(bot, user):
    with pytest.raises(Unreachable) as failure:
        bot.send(user, "Your cards: A K")
    return failure.value.advice


def together(bot, *deliveries):
    async def deliver():
        await asyncio.gather(*(bot.deliver(*delivery) for delivery in deliveries))

    bot.run(deliver())


@pytest.mark.parametrize("server", ["ngircd", "inspircd"])
def test_a_showdown_with_long_non_latin_names_arrives_whole(server, request, start_bot):
    server = request.getfixturevalue(server)
    bot = start_bot(server)
    ann = server.client("ann", "#cards")
    showdown = ", ".join(f"{letter * 32} shows K♠ 10♥" for letter in "語Жあ🃏한ع𝔸Ω")
    bot.send("#cards", showdown)
    ann.do()
    assert " ".join(ann.public) == showdown
    assert len(ann.public) == 3


def test_a_long_post_holds_up_no_other_channel_or_player(ngircd, start_bot):
    bot = start_bot(ngircd, "#long,#cards", irc_line_delay=0.05)
    ann = ngircd.client("ann", "#long")
    ann.join("#cards")
    long = post(*(letter * 300 for letter in "abcdef"))
    together(bot, ("#long", long), ("#cards", post("Your turn")), (bot.id_of(ann), post("Your cards")))
    ann.do()
    targets = [heard.params[0] for heard in ann.heard if heard.command == "PRIVMSG"]
    assert sorted(targets) == ["#cards", *["#long"] * 6, "ann"]
    assert targets[-1] == "#long"


def test_flavour_is_dropped_only_when_it_would_keep_others_waiting(ngircd, start_bot):
    bot = start_bot(ngircd, "#cards,#other", irc_line_delay=0.05)
    ann = ngircd.client("ann", "#cards")
    wordy = post("n" * 200, line("f" * 200, "flavour"))
    brief = post("News.", line("Flavour.", "flavour"))
    together(bot, ("#cards", wordy))
    together(bot, ("#cards", wordy), ("#other", post("Hello.")))
    together(bot, ("#cards", brief), ("#other", post("Hello.")))
    ann.do()
    assert ann.public == ["n" * 200, "f" * 200, "n" * 200, "News. | Flavour."]


def test_a_mention_names_the_nick_that_the_player_has_now(ngircd, start_bot):
    bot = start_bot(ngircd)
    ann = ngircd.client("ann", "#cards")
    prompt = Line("prompt", (Span("mention", "ann", bot.id_of(ann)), Span("text", " to act.")))
    bot.send("#cards", prompt)
    ann.rename("zoe")
    bot.id_of(ann)
    bot.send("#cards", prompt)
    assert [ann.hear(), ann.hear()] == ["ann to act.", "ann (zoe) to act."]


def test_a_player_who_blocks_private_messages_is_told_what_to_type(inspircd, start_bot):
    bot = start_bot(inspircd, irc_password=None)
    ann = inspircd.client("ann", "#cards")
    user = bot.id_of(ann)
    ann.do("MODE ann +R")
    assert advice(bot, user) == "Type /mode ann -R and then !cards."
    ann.do("MODE ann -R+g")
    assert advice(bot, user) == "Type /accept cardtable and then !cards."
    ann.do("ACCEPT cardtable")
    bot.send(user, "Your cards: 9 9")
    ann.do()
    assert (ann.private, ann.public) == (["Your cards: 9 9"], [])


def test_a_block_of_any_other_kind_is_a_failed_delivery_too(ngircd, start_bot):
    bot = start_bot(ngircd)
    ann = ngircd.client("ann", "#cards")
    user = bot.id_of(ann)
    ann.do("MODE ann +C", "PART #cards")
    assert advice(bot, user) == "Allow messages from cardtable, then type !cards."


def test_cards_that_a_limit_on_targets_drops_are_sent_again_and_the_channel_is_told_once(ngircd, start_bot):
    with closing(Wire(ngircd.port)) as wire:
        bot = start_bot(ngircd, irc_url=wire.url)
        ann = ngircd.client("ann", "#cards")
        user, cards = bot.id_of(ann), post("Your cards: 9 9")
        wire.over_the_limit.add("ann")
        for _ in range(2):
            with pytest.raises(RetryLater):
                bot.run(bot.deliver(user, cards))
        wire.over_the_limit.clear()
        bot.run(bot.deliver(user, cards))
        ann.do()
    assert ann.private == ["Your cards: 9 9"]
    [advice] = ann.public
    assert "/mode #cards +v cardtable" in advice


def test_the_advice_on_targets_is_in_the_channels_language_and_fits_its_lines(ngircd, start_bot):
    with closing(Wire(ngircd.port)) as wire:
        bot = start_bot(ngircd, irc_url=wire.url)
        ann = ngircd.client("ann", "#cards")
        user = bot.id_of(ann)
        bot.run(bot.deliver("#cards", replace(post("سلام"), language="fa")))
        wire.over_the_limit.add("ann")
        with pytest.raises(RetryLater):
            bot.run(bot.deliver(user, post("Your cards: 9 9")))
        ann.do()
    _, *advice = ann.public
    assert "اپراتور" in advice[0] and "/msg cardtable cards" in " ".join(advice)
    assert max(len(line.encode()) for line in advice) <= 350


def test_a_post_waits_while_the_bot_has_no_voice(ngircd, start_bot):
    ann = ngircd.client("ann", "#cards")
    bot = start_bot(ngircd)
    ann.do("MODE #cards +m")
    with pytest.raises(RetryLater):
        bot.send("#cards", "Hello.")
    ann.do("MODE #cards +v cardtable")
    bot.send("#cards", "Hello.")
    assert ann.hear() == "Hello."


def test_a_post_that_is_cut_off_half_way_repeats_nothing(ngircd, start_bot):
    ann = ngircd.client("ann", "#cards")
    bot = start_bot(ngircd)
    long = post("a" * 300, "b" * 300, "c" * 300)
    say = bot.adapter._outbound.say

    async def say_and_lose_the_voice(chat, text):
        await say(chat, text)
        await asyncio.to_thread(ann.do, "MODE #cards +m")

    bot.adapter._outbound.say = say_and_lose_the_voice
    for _ in range(2):
        with pytest.raises(RetryLater):
            bot.run(bot.deliver("#cards", long))
    ann.do("MODE #cards +v cardtable")
    bot.run(bot.deliver("#cards", long))
    ann.do()
    assert ann.public == ["a" * 300, "b" * 300, "c" * 300]


def test_a_kicked_bot_stays_out_until_it_is_invited(ngircd, start_bot):
    ann = ngircd.client("ann", "#cards")
    bot = start_bot(ngircd)
    # With +n the server refuses a line that was already on its way.
    ann.do("MODE #cards +n", "KICK #cards CARDTABLE")
    with pytest.raises(ChatGone):
        bot.send("#cards", "Hello.")
    bot.await_call("removed_from #cards")
    ann.do("JOIN #other", "INVITE cardtable #other", "INVITE cardtable #cards")
    bot.await_call("added_to #cards", times=2)
    assert ann.members() == ["ann", "cardtable"]
    ann.join("#other")
    assert ann.members() == ["ann"]


def test_a_channel_that_bans_the_bot_is_gone_and_a_locked_one_waits(ngircd, start_bot):
    ann = ngircd.client("ann", "#locked")
    ann.do("MODE #locked +i", "JOIN #banned", "MODE #banned +b cardtable!*@*")
    ann.do("JOIN #keyed", "MODE #keyed +k sesame")
    bot = start_bot(ngircd, "#banned,#locked,#keyed sesame")
    assert bot.service.calls == ["removed_from #banned", "added_to #keyed", "connected", "repeat_prompts"]
    with pytest.raises(RetryLater):
        bot.send("#locked", "Hello.")
    ann.do("INVITE cardtable #locked")
    wait_for(lambda: "cardtable" in ann.members(), "the bot to come in")
