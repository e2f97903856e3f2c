"""The few things that the adapter says itself."""

from cardtable_adapters.wording import read_wording

WORDING = read_wording(__package__)
