import re
from pathlib import Path

import pytest

from cardtable.table.handlers import router

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), *ROOT.glob("examples/*/README.md")]


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_link_leads_to_a_file_and_a_heading(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_the_readme_lists_every_page():
    listed = set(re.findall(r"\(docs/([\w-]+\.md)", (ROOT / "README.md").read_text("utf-8")))
    assert listed == {page.name for page in ROOT.glob("docs/*.md")}


def test_the_architecture_page_names_the_file_of_every_command():
    rows = re.findall(
        r"^\| (`.+) \| `([\w/]+)\.py` \|$", (ROOT / "docs/architecture.md").read_text("utf-8"), re.M
    )
    documented = {name: file for names, file in rows for name in re.findall(r"`(\w+)`", names)}
    assert documented == {
        name: handler.__module__.removeprefix("cardtable.table.handlers.").replace(".", "/")
        for name, handler in router._COMMANDS.items()
    }
