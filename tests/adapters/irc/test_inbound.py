import pytest

from tests.support.irc_servers import InspIRCd
from tests.support.processes import wait_for


def texts(bot):
    return [message.text for message in bot.service.messages]


def test_commands_are_handed_over_in_order_each_with_its_own_id(inspircd, start_bot):
    bot = start_bot(inspircd, "#Cards[1]")
    ann = inspircd.client("Ann", "#CARDS{1}")
    ann.do(*(f"PRIVMSG #cards[1] :!raise {amount // 2}" for amount in range(40)))
    wait_for(lambda: len(texts(bot)) == 40, "all commands")
    assert texts(bot) == [f"!raise {amount // 2}" for amount in range(40)]
    assert len({message.id for message in bot.service.messages}) == 40
    assert {(message.chat, message.name) for message in bot.service.messages} == {("#cards{1}", "Ann")}


def test_a_private_message_has_no_chat_and_the_same_user(ngircd, start_bot):
    bot = start_bot(ngircd)
    ann = ngircd.client("ann", "#cards")
    ann.whisper("call")
    wait_for(lambda: texts(bot), "the whisper")
    assert [(it.chat, it.user, it.text) for it in bot.service.messages[:1]] == [
        (None, bot.id_of(ann), "call")
    ]


def test_naming_the_bot_stands_for_the_prefix(ngircd, start_bot):
    message = start_bot(ngircd).message_from(ngircd.client("ann", "#cards"), "CardTable: raise 10")
    assert (message.text, message.addressed) == ("raise 10", True)


def test_colours_are_stripped_and_latin_1_is_understood(ngircd, start_bot):
    bot = start_bot(ngircd)
    ann = ngircd.client("ann", "#cards")
    assert bot.message_from(ann, "\x02\x034!raise\x0f 10").text == "!raise 10"
    assert bot.message_from(ann, "!join Flab\udce9b\udce9").text == "!join Flabébé"


def test_notices_ctcp_and_talk_get_no_answer_and_leave_no_trace(ngircd, start_bot):
    bot = start_bot(ngircd)
    ann = ngircd.client("ann", "#cards")
    ann.do("NOTICE #cards :!fold", "NOTICE cardtable :help")
    ann.do("PRIVMSG cardtable :\x01VERSION\x01", "PRIVMSG #cards :\x01ACTION !fold\x01")
    ann.say("bob: hello")
    ann.rename("annie")
    bot.message_from(ngircd.client("bob", "#cards"), "!status")
    assert texts(bot) == ["!status"]
    assert not [note for note in bot.service.notes.values() if "ann" in note]
    assert [line.command for line in ann.heard if line.nick == "cardtable"] == []


def test_other_bots_are_ignored_and_ours_says_that_it_is_one(inspircd, start_bot):
    bot = start_bot(inspircd)
    other = inspircd.client("other", "#cards")
    other.do("MODE other +B", "PRIVMSG #cards :!fold", "MODE other -B")
    assert bot.message_from(other, "!status").text == "!status"
    assert texts(bot) == ["!status"]
    assert "335" in [line.command for line in other.do("WHOIS cardtable")]


def test_channel_operators_are_admins_for_as_long_as_they_are_operators(ngircd, start_bot):
    ann = ngircd.client("ann", "#cards")
    bot = start_bot(ngircd, "#cards,#other")
    bob = ngircd.client("bob", "#cards")
    assert [bot.message_from(who).admin for who in (ann, bob)] == [True, False]
    ann.do("MODE #cards +v bob")
    assert not bot.message_from(bob).admin
    ann.do("MODE #cards +lo-o 20 BOB ann")
    bob.rename("rob")
    assert [bot.message_from(who).admin for who in (ann, bob)] == [False, True]
    bob.join("#other")
    assert not bot.message_from(bob).admin
    bob.quit()
    assert not bot.message_from(ngircd.client("rob", "#cards")).admin


@pytest.mark.parametrize("batches", ["ircv3_batch", ""])
def test_history_that_is_replayed_on_joining_is_not_played_again(start_bot, batches):
    with InspIRCd(more_modules=batches) as server:
        ann = server.client("ann", "#cards")
        ann.do("MODE #cards +H 10:1h")
        ann.say("!raise 10")
        assert ["#cards", "!raise 10"] in [line.params for line in server.client("bob", "#cards").heard]
        bot = start_bot(server)
        bot.message_from(ann, "!status")
        assert texts(bot) == ["!status"]
