"""The few things that the adapter says itself."""

from cardtable_adapters.wording import Wording

WORDING = Wording("cardtable_adapters.telegram")
