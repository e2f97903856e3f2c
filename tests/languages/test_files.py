"""The translations that we ship are whole, and are translations."""

import pytest
from typer.testing import CliRunner

from cardtable.plugin.wording_files import languages_of
from cardtable_workers.cli import app
from cardtable_workers.cli.translations import wording_packages
from tests.support.languages import SHIPPED, entries, words_in


def test_every_package_has_every_language():
    for package in wording_packages():
        assert set(languages_of(package)) == {"en", *SHIPPED}, package


def test_the_check_finds_no_problem():
    result = CliRunner().invoke(app, ["translations"])
    assert (result.exit_code, result.output.count("no problems")) == (0, len(SHIPPED) + 1), result.output


@pytest.mark.parametrize("language", SHIPPED)
def test_no_sentence_is_left_as_it_is_in_english(language):
    copied = [
        key
        for package in wording_packages()
        for key, lines in entries(package, language).items()
        if any(len(words_in(line)) >= 5 and line in entries(package, "en")[key] for line in lines)
    ]
    assert not copied
