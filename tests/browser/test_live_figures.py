"""The live figures' numbers against the library's, read from the page as a reader drives it."""

import json
import unicodedata

import numpy as np
import pytest

from tests.browser.page_checks import live_figure_shows
from textbook_lib import BagOfWords, NaiveBayes, explain, load_corpus, tokenize
from textbook_lib.decisions import distance_loss, expected_loss, least_expected_loss, zero_one_loss
from textbook_lib.losses import binary_nll, binary_nll_gradient
from textbook_lib.optimization import gradient_descent

REVIEWS = [
    "It's not bad, not bad at all: 10/10!",
    "A CLICHÉD café story from Almodóvar",
    unicodedata.normalize("NFD", "a clichéd crème brûlée"),
    "यह फ़िल्म अच्छी है, a great film",
    "ΟΔΥΣΣΕΥΣ İstanbul Straße Скучный фильм 很好看 فیلم‌های ٣ dull",
    "x² ½ Ⅷ snake_case fun😀fun ｆｕｎ",
    "\u2764\ufe0fgreat \U0001f469\u200d\U0001f4bb 1\ufe0f\u20e3 wonder\u00adful dull\u2060ness İyi",
    "constructor __proto__ <img src=x> <b>good</b>",
    "",
]


@pytest.fixture(scope="module")
def sentences():
    corpus, bag = load_corpus("movie_sentences"), BagOfWords()
    return bag, bag.fit_transform(corpus.tokenized()), corpus.labels


def slide(page, name, shown):
    """Move a slider with the keyboard until it shows this value."""
    slider = page.locator(f"input[name={name}]")
    slider.press("Home")
    for _ in range(100):
        if slider.get_attribute("aria-valuetext") == shown:
            return
        slider.press("ArrowRight")
    pytest.fail(f"{name} never shows {shown}")


def values(page, selector):
    return page.locator(selector).evaluate_all("nodes => nodes.map(n => Number(n.dataset.value))")


def verdict(page):
    return page.locator(".live [role=status]")


@pytest.mark.parametrize(("alpha", "prior"), [(1, 0.5), (0.01, 0.1), (100, 0.25)])
def test_the_classifier_agrees_with_the_library(visit, sentences, alpha, prior):
    bag, counts, labels = sentences
    model = NaiveBayes(alpha, prior={"negative": 1 - prior, "positive": prior}).fit(counts, labels)
    page = visit("book/index.html")
    if alpha != 1:
        slide(page, "alpha", str(alpha))
        slide(page, "prior", f"{prior:.2f}")
    for review in REVIEWS:
        page.get_by_label("Type a film review").fill(review)
        tokens = tokenize(review)
        words = list(dict.fromkeys(tokens))
        evidence = explain(model, bag, tokens, "positive").evidence
        posterior = model.predict_proba(bag.transform([tokens]))[0, 1]
        assert page.locator(".live bdi").all_text_contents() == words
        expected = [evidence.get(word, 0) for word in words]
        assert values(page, ".live tbody tr") == pytest.approx(expected, abs=1e-9)
        assert values(page, ".live [role=status]") == pytest.approx([posterior], abs=1e-9)
        assert not 0.001 < posterior < 0.999 or f"{posterior:.1%}" in verdict(page).inner_text()


def test_the_classifier_without_smoothing_and_on_a_long_text(visit, sentences):
    bag, counts, labels = sentences
    model = NaiveBayes().fit(counts, labels)
    page = visit("book/index.html")
    long = bag.words_[::20] * 20
    page.get_by_label("Type a film review").fill(" ".join(long))
    log_odds = explain(model, bag, long, "positive").log_odds
    assert values(page, ".live tfoot tr")[1] == pytest.approx(log_odds)

    slide(page, "alpha", "0")
    never_negative, never_positive = (bag.words_[row.argmin()] for row in model.word_counts_)
    page.get_by_label("Type a film review").fill(f"awful {never_negative}")
    assert "= 100.0%" in verdict(page).inner_text()
    page.get_by_label("Type a film review").fill(f"{never_negative} {never_positive}")
    assert "No posterior" in verdict(page).inner_text()


def test_descent_agrees_with_the_library(visit, sentences):
    bag, counts, labels = sentences
    features = counts[:, [bag.vocabulary_["dull"], bag.vocabulary_["best"]]].toarray()
    rows = features.any(axis=1)
    features, positive = features[rows], (np.array(labels) == "positive")[rows]
    page = visit("book/09_optimisation.html", width=390, has_touch=True)

    def compare(start):
        path = gradient_descent(
            lambda w: binary_nll(features @ w, positive).sum() + 4 / 2 * w @ w,
            lambda w: binary_nll_gradient(features @ w, positive) @ features + 4 * w,
            start,
            step_size=float(page.locator("input[name=eta]").get_attribute("aria-valuetext")),
            steps=60,
            tolerance=0.01,
        )
        shown = json.loads(verdict(page).get_attribute("data-value"), parse_int=float)
        np.testing.assert_allclose(shown, np.column_stack([path.points, path.values]), rtol=1e-7)
        return path.status

    statuses = {"Crawl": "unfinished", "Oscillate": "unfinished", "Diverge": "diverged"}
    for name, status in {**statuses, "Converge": "converged"}.items():
        page.get_by_role("button", name=name).tap()
        assert compare([1.5, -2]) == status
        assert verdict(page).inner_text().startswith(f"{name}s:")

    chart = page.locator("[data-part=map]")
    box = chart.bounding_box()
    chart.tap(position={"x": box["width"] * 0.25, "y": box["height"] * 0.15})
    start = [float(page.locator(f"input[name=start{j}]").input_value()) for j in (0, 1)]
    assert start == pytest.approx([-4, 2.6], abs=0.15)
    compare(start)
    slide(page, "start1", "−2.5")
    compare([start[0], -2.5])


def test_decisions_agree_with_the_library(visit):
    page = visit("book/01_task.html")

    def compare(weights, power, tilt):
        p = np.array(weights) / sum(weights)
        loss = distance_loss(5, power) if power else zero_one_loss(5)
        loss *= np.tri(5, k=-1) + tilt * np.tri(5, k=-1).T
        assert values(page, "[data-part=risks] > div") == pytest.approx(expected_loss(p, loss))
        best = least_expected_loss(p, loss, [1, 2, 3, 4, 5])
        assert values(page, ".live [role=status]") == [best]
        return best

    torn = [0.05, 0.30, 0.10, 0.15, 0.40]
    assert compare(torn, 0, 1) == 5 and "is the mode" in verdict(page).inner_text()
    page.get_by_role("button", name="Distance", exact=True).press("Enter")
    assert compare(torn, 1, 1) == 4 and "although the mode is level 5" in verdict(page).inner_text()
    slide(page, "power", "1.5")
    slide(page, "tilt", "4")
    compare(torn, 1.5, 4)
    page.locator(".live summary").press("Enter")
    page.locator("input[name=weight1]").press("End")
    compare([1, *torn[1:]], 1.5, 4)


@pytest.mark.parametrize("name", ["index", "01_task", "09_optimisation"])  # one of each figure
def test_the_picture_stands_in_without_scripts(visit, name):
    assert live_figure_shows(visit(f"book/{name}.html", java_script_enabled=False)) == [False, True]


@pytest.mark.parametrize("width", [320, 390])
def test_on_a_phone_the_classifier_breaks_and_cuts_nothing(visit, sentences, width):
    bag, counts, labels = sentences
    unseen = [bag.words_[row.argmin()] for row in NaiveBayes().fit(counts, labels).word_counts_]
    page = visit("book/index.html", width=width)
    slide(page, "alpha", "0")
    page.get_by_label("Type a film review").fill(f"the cinematography {' '.join(unseen)}")
    assert page.locator(".live tfoot td").last.inner_text() == "undefined"
    cut = "nodes => nodes.filter(n => n.scrollWidth > n.clientWidth).map(n => n.textContent)"
    assert page.locator(".live-scroll, .live-scroll :is(td, th, bdi)").evaluate_all(cut) == []
    assert len({word.bounding_box()["height"] for word in page.locator(".live bdi").all()}) == 1


def test_the_verdicts_bar_goes_the_way_of_the_words_bars(visit):
    page = visit("book/index.html")
    side = """bar => Math.sign([bar, bar.parentNode].map(n => n.getBoundingClientRect())
      .map(box => box.left + box.right).reduce((own, axis) => own - axis))"""
    for word, way in [("wonderful", 1), ("dull", -1)]:
        page.get_by_label("Type a film review").fill(word)
        for bar in ("[data-part=posterior] > div", ".live tbody .live-axis > div"):
            assert page.locator(bar).evaluate(side) == way


def test_descent_is_not_said_to_crawl_at_the_minimum(visit):
    page = visit("book/09_optimisation.html")
    for eta, words in [("0.002", "Crawls"), ("0.005", "Nearly there"), ("0.007", "Nearly there")]:
        slide(page, "eta", eta)
        assert verdict(page).inner_text().startswith(words)


def test_no_one_of_equally_likely_levels_is_called_the_mode(visit):
    page = visit("book/01_task.html")
    page.locator(".live summary").press("Enter")
    for levels, words, modes in [("24", "Levels 2 and 4 are", 2), ("135", "All levels are", 0)]:
        for level in levels:
            page.locator(f"input[name=weight{level}]").press("End")
        assert verdict(page).inner_text().startswith(words)
        assert "the mode" not in verdict(page).inner_text()
        assert page.locator("[data-part=probabilities] .live-chosen").count() == modes
