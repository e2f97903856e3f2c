from hypothesis import given, settings
from hypothesis import strategies as st

from cardtable.chat import Line, Span, plain_text
from cardtable_adapters.markup import TAGS, Run, paginate, to_html

SPANS = st.builds(Span, st.sampled_from(["text", "bold"]), st.text("ab<", max_size=30))
LINES = st.lists(st.builds(Line, st.just("news"), st.lists(SPANS, max_size=4).map(tuple)), max_size=6)


def styled_characters(lines):
    return [(span.kind, character) for line in lines for span in line.spans for character in span.text]


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(LINES, st.integers(1, 40))
def test_pages_fit_and_keep_every_character_in_its_style(lines, limit):
    pages = paginate(lines, lambda some, _: len(plain_text(some)) <= limit)
    assert all(len(plain_text(page)) <= limit for page in pages)
    assert styled_characters(line for page in pages for line in page) == styled_characters(lines)
    if all(len(plain_text([line])) <= limit for line in lines):
        assert [line for page in pages for line in page] == lines


def test_no_span_is_markup():
    lines = [Line("news", (Span("bold", "<i>&"), Span("name", "</b>")))] * 2
    html = to_html(lines, lambda span: Run(span.text, TAGS.get(span.kind, "")), "<br>")
    assert html == "<br>".join(["<b>&lt;i&gt;&amp;</b>&lt;/b&gt;"] * 2)
