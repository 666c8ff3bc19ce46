"""The library's own reference, with one made-up function that has every kind of markup."""

import pytest

import textbook_lib
from tests.site.miniature import Miniature
from textbook_lib import optimization, text
from textbook_lib.site.sources import _api


def novel(words, key=len):
    """Return |x| ** 2 and *args for `words`' N x K table_, as exp(z_k): not <b>bold</b>.

    Either:
    - one, which goes
      on
    - two

        a  =  1
        bc =  2

    Args:
        words, key: Both: of them, like `weights_`,
            and |more|.

    Attributes:
        bias_: A number.

    >>> novel("*")
    1
    """


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    course = Miniature(tmp_path_factory.mktemp("api"))
    course.write("book/index.md", "# API\n\n```{api-reference}\n```\n")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(text, "novel", novel, raising=False)
        patch.setattr(text, "__all__", [*text.__all__, "novel"])
        _api._entries.cache_clear()
        course.build()
    _api._entries.cache_clear()
    return course.page("index").article


def words(tag):
    return tag.get_text().replace("\n", " ").strip(" #")


def entry(page, name):
    return page.find(id=f"textbook_lib.{name}").parent


def test_every_public_name_has_an_anchor_under_its_shortest_path(page):
    listed = {tag["id"] for tag in page.select("dt[id]")}
    assert {f"textbook_lib.{name}" for name in textbook_lib.__all__} <= listed
    for module in _api.public_modules():
        for name in getattr(module, "__all__", []):
            assert _api.documented_name(f"{module.__name__}.{name}") in listed
    assert not [name for name in listed if ".site." in name or ".grading.judge" in name]


def test_a_model_lists_fit_and_predict_first_and_what_it_inherits(page):
    members = [words(name) for name in entry(page, "NaiveBayes").dd.select("dt .sig-name")]
    assert members[:2] == ["fit", "predict"] and "predict_proba" in members


def test_a_docstring_is_read_as_plain_text(page):
    new = entry(page, "text.novel")
    assert words(new.dt) == "textbook_lib.text.novel(words, key=len)"
    assert words(new.p) == (
        "Return |x| ** 2 and *args for words’ N\xa0×\xa0K table_, as exp(zk): not <b>bold</b>."
    )
    assert (new.p.code.text, new.p.sub.text) == ("words", "k")
    assert [words(item) for item in new.ul("li")] == ["one, which goes on", "two"]
    assert [block.text for block in new("pre")] == ["a  =  1\nbc =  2\n", '>>> novel("*")\n1\n']
    assert [words(part) for part in new.select(".field-list > *")] == [
        "Parameters:",
        "words, key – Both: of them, like weights_, and |more|.",
        "Attributes:",
        "bias_ – A number.",
    ]


def test_a_colon_in_a_propertys_docstring_names_no_type(page):
    steps = entry(page, "optimization.Path.steps")
    assert words(steps.dd) == optimization.Path.steps.__doc__
