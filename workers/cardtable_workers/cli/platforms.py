"""Which adapters the settings ask for."""

from cardtable_adapters.adapter import Adapter, Fatal
from cardtable_adapters.registry import adapter_names, load_adapter
from cardtable_adapters.settings import given_settings


def configured_adapters() -> tuple[dict[str, type[Adapter]], list[str]]:
    """With them, why any failed to load. An extra that is missing and has no settings is no fault."""
    given = given_settings()
    adapters, faults = {}, []
    for name in adapter_names():
        try:
            kind = load_adapter(name)
        except Fatal as fault:
            wanted = any(setting.startswith(f"{name.upper()}_") for setting in given)
            if wanted or not isinstance(fault.__cause__, ImportError):
                faults.append(str(fault))
            continue
        if given.intersection(setting.upper() for setting in kind.needs):
            adapters[name] = kind
    return adapters, faults
