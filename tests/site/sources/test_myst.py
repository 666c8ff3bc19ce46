import pytest

from textbook_lib.site.sources import replace_roles


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a {eval}`x` b", "a <x> b"),
        ("`code` {eval}``'`'`` `more`", "`code` <'`'> `more`"),
        ("{eval}`x +\n  1`", "<x + 1>"),
        ("a stray `\n\n{eval}`x`", "a stray `\n\n<x>"),
        (":::{note} {eval}`x`\n{eval}`y`\n:::", ":::{note} <x>\n<y>\n:::"),
        (
            "````{note}\n```\n{eval}`x`\n```\n{eval}`y`\n````",
            "````{note}\n```\n{eval}`x`\n```\n<y>\n````",
        ),
    ],
)
def test_roles_are_found_outside_literal_code(text, expected):
    assert replace_roles(text, lambda role, body, line: f"<{body}>") == expected
