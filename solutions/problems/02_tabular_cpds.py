"""Problems for chapter 2."""

from fractions import Fraction as F

from textbook_lib import TabularCPD
from textbook_lib.problems import Choice, Number, Question, Wrong, dec, plus, problem, table

TEXTS = ["good", "not good", "fun", "so dull", "bad", "not bad", "so so"]


@problem("Count and divide", reread="tabular-estimate")
def table_entry(draw):
    texts = draw.text(TEXTS[:4], 8, 8)
    labels = draw.text(["neg", "pos"], 8, 8)
    pairs, text, other = list(zip(texts, labels, strict=True)), texts[3], draw.choice(TEXTS[:5])
    both, seen = pairs.count((text, "pos")), texts.count(text)
    draw.require(0 < both < seen and (other, "pos") not in pairs)
    options, known = ["0", "1/2", "undefined"], other in texts
    return Question(
        f"""A tabular CPD is estimated from these eight examples by maximum likelihood, with no
        smoothing. Each whole text is a context.
        {table(["Text", *texts], ["Label", *labels])}""",
        Number(
            f"The probability of pos, given “{text}”",
            F(both, seen),
            Wrong(F(both, 8), "Dividing by all the examples gives the joint probability."),
            Wrong(F(both, labels.count("pos")), "That is the probability of the text, given pos."),
        ),
        Choice(
            f"The probability of pos, given “{other}”",
            options,
            "0" if known else "undefined",
            Wrong("undefined", "This text was seen, so its row exists.")
            if known
            else Wrong("0", "The denominator is 0 too, and 0/0 is no number.", "tabular-unseen"),
            Wrong("1/2", "Counting and dividing never falls back on a guess.", "tabular-unseen"),
        ),
        solution=f"""“{text}” occurs {seen} times, with pos in {both} of them, so the estimate is
        ${F(both, seen)}$. For “{other}” the same rule gives $0/{texts.count(other)}$, which is
        {"0" if known else "undefined: the table has no such row"}.""",
        library=lambda: [
            (model := TabularCPD().fit(texts, labels)).row(text).probability("pos"),
            f"{model.row(other).probability('pos'):g}"
            if model.has_seen([other])[0]
            else "undefined",
        ],
    )


@problem("The size of the table", reread="tabular-storage")
def table_size(draw):
    words, classes, length = draw.randint(2, 12), draw.randint(3, 12), draw.randint(2, 4)
    terms = [words**n for n in range(length + 1)]
    rows = sum(terms)
    draw.require(rows < 1500)
    return Question(
        f"""There are $V = {words}$ words and $K = {classes}$ classes. A tabular CPD has a row for
        every possible document of length 0 to {length}.""",
        Number(
            "The number of free parameters",
            rows * (classes - 1),
            Wrong(
                rows * classes,
                "A row sums to 1, so its last entry is not free.",
                "probability-simplex",
            ),
            Wrong(terms[-1] * (classes - 1), "The shorter documents have rows too."),
            Wrong((rows - 1) * (classes - 1), "The empty document has a row too."),
            whole=True,
        ),
        solution=rf"""There are $V^\ell$ documents of length $\ell$, so the table has
        ${plus(terms)} = {rows}$ rows. Each sums to 1, which leaves ${classes - 1}$ free entries.
        That makes ${rows} \times {classes - 1} = {rows * (classes - 1)}$.""",
    )


@problem("Coverage", reread="tabular-coverage")
def coverage(draw):
    train, held = draw.text(TEXTS, 6, 7), draw.text(TEXTS, 5, 8)
    labels, truth = (draw.text(["neg", "pos"], len(each), len(each)) for each in (train, held))
    hits, pairs = sum(text in train for text in held), set(zip(train, labels, strict=True))
    matches = sum(pair in pairs for pair in zip(held, truth, strict=True))
    return Question(
        f"""A tabular CPD, with each whole text as a context, is trained on these examples.
        {table(["Text", *train], ["Label", *labels])}
        These examples are held out.
        {table(["Text", *held], ["Label", *truth])}""",
        Number(
            "The table's coverage of the held-out examples",
            F(hits, len(held)),
            Wrong(
                F(len({*held} & {*train}), len({*held})),
                "A repeated held-out text counts each time.",
            ),
            Wrong(F(hits, len(train)), "Coverage is a share of the held-out examples."),
            Wrong(
                F(matches, len(held)),
                "Coverage asks only whether the text has a row, whatever its label.",
            ),
        ),
        solution=f"""Give each held-out example 1 if its text occurs in training, and 0 if not:
        ${plus(int(text in train) for text in held)} = {hits}$. There are {len(held)} of them, so
        the coverage is ${F(hits, len(held))}$.""",
        library=lambda: [TabularCPD().fit(train, labels).has_seen(held).mean()],
    )


@problem("How many examples a row needs", reread="tabular-few-examples")
def examples_needed(draw):
    seen, error = (
        draw.choice([5, 10, 20, 30, 40, 50]),
        draw.fraction("1/20 1/40 1/50 1/100 1/200"),
    )
    positive = draw.randint(1, seen - 1)
    p = F(positive, seen)
    needed = p * (1 - p) / error**2
    draw.require(needed.denominator == 1)
    return Question(
        f"""A text has been seen {seen} times, and {positive} of its labels were pos. Suppose that
        this share is the true probability of pos.""",
        Number(
            f"The number of examples, in all, at which the share has a standard error of "
            f"{dec(error)}",
            needed,
            Wrong(
                p * (1 - p) / error, r"The error falls as $1 / \sqrt n$, so square it to find $n$."
            ),
            Wrong(p / error**2, "The variance of one label is $p(1 - p)$, not $p$."),
            whole=True,
        ),
        solution=rf"""The standard error of a share is $\sqrt{{p(1 - p) / n}}$, and $p = {p}$. So
        $$n = {p} \times {1 - p} \div {dec(error)}^2 = {needed}.$$""",
    )
