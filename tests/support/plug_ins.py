"""Plug-ins that only the processes of one test can see."""

import os


def put_on_path(stack, folder):
    stack.env["PYTHONPATH"] = os.pathsep.join(filter(None, [str(folder), stack.env.get("PYTHONPATH")]))


def write_plug_in(stack, group, name, target, source, wording=None):
    """A package `plug_<name>`, laid out as pip leaves one, whose entry point names `target` in `source`."""
    site, package = stack.folder / "site", f"plug_{name}"
    files = {
        f"{package}/__init__.py": source,
        f"{package}/en.toml": wording,
        f"{package}-1.dist-info/METADATA": f"Metadata-Version: 2.1\nName: {package}\nVersion: 1\n",
        f"{package}-1.dist-info/entry_points.txt": f"[{group}]\n{name} = {package}:{target}\n",
    }
    if not site.exists():
        put_on_path(stack, site)
    for path, text in files.items():
        if text is not None:
            (site / path).parent.mkdir(parents=True, exist_ok=True)
            (site / path).write_text(text, "utf-8")
