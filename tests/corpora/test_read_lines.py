"""`read_corpus` on files with a text on each line and no columns."""

import zipfile

import pytest

from textbook_lib import load_corpus, read_corpus

pytestmark = pytest.mark.filterwarnings("ignore:Read .* texts from")

TEXTS = [
    "How did it end ?",
    'Well , who said "no" ; and why ?',
    "Where",
    '"Why" , he asks',
    "Is it",
]


def labelled(labels):
    return [(text, labels[n % len(labels)]) for n, text in enumerate(TEXTS * 3)]


def read(path, **options):
    corpus = read_corpus(path, **options)
    return list(zip(corpus.texts, corpus.labels, strict=True))


def lines(form, rows):
    return "".join(form.format(text=text, label=label) + "\n" for text, label in rows)


@pytest.mark.parametrize("options", [{}, {"delimiter": " "}], ids=["found", "asked for"])
@pytest.mark.parametrize(
    ("form", "labels"),
    [
        ("{label} {text}", ["DESC:manner", "HUM:ind", "LOC:other"]),
        ("{label}   {text}\r", [0, 4, -1]),
        ("{label} {text}", ["ham", "spam"]),
        ("__label__{label} {text}", ["a", "food-safety"]),
        ("{text} __label__{label}", [1, 2]),
    ],
)
def test_a_label_and_a_text_are_read_whole(save, form, labels, options):
    rows = labelled(labels)
    assert read(save(lines(form, rows), "data.txt"), **options) == rows


def test_fasttext_is_not_cut_at_a_comma_that_every_text_has(save):
    rows = [(f"Well, number {n}", "ab"[n % 2]) for n in range(12)]
    assert read(save(lines("__label__{label} {text}", rows))) == rows


@pytest.mark.parametrize("form", ["{text} {label}", '{label} "{text}"'])
def test_other_spaced_forms_are_read_when_asked_for(save, form):
    rows = [(f"w{n} and more words", ["pos", "neg"][n % 2]) for n in range(12)]
    path = save(lines(form, rows))
    with pytest.raises(ValueError, match='" " for a label and a space'):
        read_corpus(path)
    assert read(path, delimiter=" ") == rows


def test_the_first_words_of_sentences_are_no_labels(save):
    with pytest.raises(ValueError, match="only one column"):
        read_corpus(save("The film was good\nIt was dull\n" * 10))


def test_several_fasttext_labels_are_refused(save):
    with pytest.raises(ValueError, match="Line 2 has several labels"):
        read_corpus(save("__label__a one\n__label__a __label__b two\n"))


@pytest.mark.parametrize("name", ["{}.txt", "reviews.{}", "{}"])
def test_a_file_for_each_label(save, tmp_path, name):
    rows = sorted(labelled(["neg", "pos"]), key=lambda row: row[1])
    for label in ["neg", "pos"]:
        own = [row for row in rows if row[1] == label]
        save(lines("{text}\r\n", own), name.format(label))
    save("About these", "README.md")
    assert read(tmp_path) == rows


@pytest.mark.parametrize("names", [("1.txt", "2.txt"), ("train", "test"), ("a.csv", "b.csv")])
def test_files_that_are_not_named_after_labels(save, tmp_path, names):
    paths = [save("one text\nanother\n", name) for name in names]
    for path in [tmp_path, paths[0]]:
        with pytest.raises(ValueError, match="a file for each label"):
            read_corpus(path)


@pytest.mark.parametrize("end", ["\n", "\r\n"])
@pytest.mark.parametrize("form", ["{text},{label}", "{label}\t{text}", "{label} {text}"])
@pytest.mark.parametrize("place", [0, 5])
def test_a_bare_cr_stays_in_its_text(save, form, end, place):
    rows = [(f"text number {n}", n % 2) for n in range(12)]
    rows[place] = ("one half\nand the other", place % 2)
    content = lines(form, rows).replace("half\n", "half\r").replace("\n", end)
    assert read(save(content)) == rows


def test_a_bare_cr_between_two_rows_is_refused(save):
    with pytest.raises(ValueError, match="Line 3 holds a bare carriage return"):
        read_corpus(save("text,label\nso, so, so,a\ngood one,a\rbad one,b\nfine,a\n"))


@pytest.mark.parametrize("start", ["@relation r\n", "% About\n\n@RELATION 'my data'\r\n% More\n"])
def test_arff_is_named(save, start):
    body = "@attribute text string\n@attribute class {a,b}\n@data\n'it\\'s good',a\n'bad',b\n"
    with pytest.raises(ValueError, match="ARFF"):
        read_corpus(save(start + body, "data.txt"))


def test_real_files_read_as_their_loaders_read_them(real_data, tmp_path):
    sst, corpus = load_corpus("sst5", split="dev"), read_corpus(real_data / "sst5/stsa.fine.dev")
    assert (corpus.texts, [label + 1 for label in corpus.labels]) == (sst.texts, sst.labels)
    zipfile.ZipFile(real_data / "sentence_polarity/sentence_polarity.zip").extractall(tmp_path)
    corpus = read_corpus(tmp_path / "sentence_polarity")
    assert sorted(corpus.texts) == sorted(load_corpus("sentence_polarity").texts)
    assert corpus.labels.count("pos") == corpus.labels.count("neg")
