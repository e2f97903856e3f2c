"""Finds the installed adapters."""

from importlib.metadata import entry_points

from cardtable_adapters.adapter import Adapter, Fatal

_GROUP = "cardtable.adapters"


def adapter_names() -> list[str]:
    return sorted(entry_points(group=_GROUP).names)


def load_adapter(name: str) -> type[Adapter]:
    """Raises `Fatal` if there is none of that name, or it does not load. A missing extra is its cause."""
    points = entry_points(group=_GROUP)
    if name not in points.names:
        raise Fatal(f"There is no adapter {name!r}. Installed: {', '.join(adapter_names())}")
    point = points[name]
    try:
        adapter = point.load()
    except (Exception, SystemExit) as error:
        extras = (point.dist.metadata.get_all("Provides-Extra") or []) if point.dist else []
        if isinstance(error, ImportError) and point.dist and name in extras:
            raise Fatal(
                f"The {name} adapter needs its extra: pip install '{point.dist.name}[{name}]'"
            ) from error
        raise Fatal(f"The {name} adapter failed to load: {type(error).__name__}: {error}") from None
    if not (isinstance(adapter, type) and issubclass(adapter, Adapter)):
        raise Fatal(f"The {name} adapter failed to load: {point.value} is not an Adapter")
    return adapter
