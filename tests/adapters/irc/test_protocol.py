import pytest
from pydle.features.ircv3.tags import TaggedMessage

from cardtable_adapters.irc.events import Event, Person
from cardtable_adapters.irc.network import Network


def network(*tokens):
    learnt = Network()
    learnt.learn(tokens)
    return learnt


@pytest.mark.parametrize(
    ("mapping", "folded"),
    [("ascii", "a[]\\~É"), ("rfc1459", "a{}|^É"), ("strict-rfc1459", "a{}|~É"), ("rfc8265", "a[]\\~é")],
)
def test_names_fold_as_the_server_says(mapping, folded):
    assert network(f"CASEMAPPING={mapping}").fold("A[]\\~É") == folded


def test_ranks_above_operator_count_and_those_below_do_not():
    assert network("PREFIX=(qaohv)~&@%+").operator_modes == {"q", "a", "o"}


def test_other_modes_arguments_are_not_taken_for_nicks():
    changes = network("CHANMODES=b,k,l,mn").rank_changes(["+klmo-lbv", "key", "9", "ann", "x!*@*", "bob"])
    assert list(changes) == [("ann", "o", True), ("bob", "v", False)]


def test_an_account_keeps_its_backslash():
    message = TaggedMessage.parse(b"@account=a\\\\b :ann!u@h PRIVMSG #c :hi\r\n")
    assert Event.of(message).sender == Person("ann", "u@h", "a\\b")
