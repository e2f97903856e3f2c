from cardtable_adapters.matrix.inbound.backlog import Backlog


def event(sender, name, kind="m.room.encrypted"):
    return {"sender": sender, "event_id": name, "type": kind}


def test_a_late_key_holds_up_only_its_sender_and_keeps_the_sync_position():
    keys = {"b1"}
    backlog = Backlog(lambda room, sealed: sealed if sealed["event_id"] in keys else None)
    backlog.add("!r", event("ann", "a1"), "s1")
    backlog.add("!r", event("ann", "a2", "m.reaction"), "s2")
    backlog.add("!r", event("bob", "b1"), "s2")

    def released():
        return [each["event_id"] for _, each in backlog.release(patient=True)]

    assert (released(), backlog.since) == (["b1"], "s1")
    keys.add("a1")
    assert (released(), backlog.since) == (["a1", "a2"], None)
