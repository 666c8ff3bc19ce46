"""Problems for chapter 7."""

from fractions import Fraction as F
from math import prod

from textbook_lib import NaiveBayes, probability
from textbook_lib.problems import (
    Choice,
    Number,
    Question,
    Wrong,
    dec,
    plus,
    problem,
    table,
    times,
    vec,
)

WORDS = ["good", "fun", "dull", "bad"]


@problem("Add-α smoothing", reread="add-alpha")
def add_alpha(draw):
    counts, others = draw.sample([0, *draw.integers(3, 1, 7)], 4), draw.integers(4, 1, 6)
    alpha, documents, v = draw.fraction("1/2 2 3"), draw.randint(2, 5), draw.randrange(4)
    total, top = sum(counts), alpha + counts[v]
    draw.require(documents < total)
    answer = top / (4 * alpha + total)
    return Question(
        rf"""These are the counts of all four words of the vocabulary, in {documents} pos documents
        and 3 neg ones. Multinomial naive Bayes smooths them with $\alpha = {alpha}$.
        {table(["Class", *WORDS], ["pos", *counts], ["neg", *others])}""",
        Number(
            rf"The smoothed probability $\pi_\text{{pos,{WORDS[v]}}}$",
            answer,
            Wrong(top / total, "What is added above the line must be added to the total too."),
            Wrong(
                top / (alpha + total), r"Every word gets $\alpha$, so the total grows by $V\alpha$."
            ),
            Wrong(
                top / (4 + total),
                r"The total grows by $V\alpha$, which is $V$ only when $\alpha = 1$.",
            ),
            Wrong(
                top / (4 * alpha + documents),
                "The total is of tokens, $T_k$, not of documents, $N_k$.",
            ),
            Wrong(
                top / (3 * alpha + total),
                "$V$ counts the whole vocabulary, also words that this class lacks.",
            ),
        ),
        solution=rf"""The class has $T_k = {plus(counts)} = {total}$ tokens, and $V = 4$. So
        $$\pi_{{kv}} = \frac{{\alpha + C_{{kv}}}}{{V\alpha + T_k}}
        = \frac{{{alpha} + {counts[v]}}}{{4 \times {alpha} + {total}}} = {answer}.$$""",
        library=lambda: [probability.smooth(counts, float(alpha))[v]],
    )


@problem("Smoothing as a weighted average", reread="smoothing-as-mixture")
def mixture(draw):
    tokens, words = 100 * draw.randint(1, 9), draw.choice([20, 40, 50, 100, 200])
    alpha, wanted = draw.fraction("1/2 2 3 5"), draw.fraction("1/4 2/3 3/4 4/5 9/10")
    weight, needed = tokens / (words * alpha + tokens), tokens * (1 - wanted) / (words * wanted)
    draw.require(weight != wanted)
    return Question(
        rf"""A class has $T_k = {tokens}$ tokens, and $V = {words}$. Its table after add-$\alpha$
        smoothing is a weighted average of the maximum likelihood table, with the weight $\omega_k$,
        and the uniform table.""",
        Number(
            rf"$\omega_k$ when $\alpha = {alpha}$",
            weight,
            Wrong(1 - weight, "That is the weight of the uniform table."),
            Wrong(
                tokens / (alpha + tokens), r"The imagined tokens number $V\alpha$, not $\alpha$."
            ),
        ),
        Number(
            rf"The $\alpha$ that gives $\omega_k = {wanted}$",
            needed,
            Wrong(
                tokens * wanted / (words * (1 - wanted)),
                "That gives this weight to the uniform table.",
            ),
            Wrong(needed * words, r"That is $V\alpha$. Share it among the words."),
        ),
        solution=rf"""The weight is the real tokens' share of all tokens, real and imagined:
        $$\omega_k = \frac{{T_k}}{{V\alpha + T_k}} =
        \frac{{{tokens}}}{{{words * alpha} + {tokens}}} = {weight}.$$
        For $\omega_k = {wanted}$ the denominator must be ${tokens / wanted}$. So
        $V\alpha = {needed * words}$, and $\alpha = {needed}$.""",
    )


@problem("An unknown word", reread="unknown-words")
def unknown_word(draw):
    counts, prior = [draw.integers(3, 0, 4) for _ in "12"], draw.distribution(2, draw.randint(3, 5))
    alpha, v, totals = 2, draw.randrange(3), [sum(each) for each in counts]
    draw.require(min(totals) > 0 and prior[0] != prior[1])
    three, four = ([F(alpha + counts[k][v], n * alpha + totals[k]) for k in (0, 1)] for n in (3, 4))
    unseen, unk = ([F(alpha, n * alpha + total) for total in totals] for n in (3, 4))

    def joints(*factors):
        return [times(each[k] for each in (prior, *factors)) for k in (0, 1)]

    def share(*factors):
        pos, neg = (prod(each[k] for each in (prior, *factors)) for k in (0, 1))
        return pos / (pos + neg)

    zero = "Neither rule gives the unknown word a probability of 0."
    return Question(
        rf"""Multinomial naive Bayes has this prior and these word counts, and $\alpha = {alpha}$.
        {
            table(
                ["Class", "Prior", *WORDS[:3]],
                ["pos", f"${prior[0]}$", *counts[0]],
                ["neg", f"${prior[1]}$", *counts[1]],
            )
        }
        Find the posterior probability of pos for “{WORDS[v]} zany”, whose second word is outside
        the vocabulary.""",
        Number(
            "If unknown words are ignored",
            share(three),
            Wrong(share(three, unseen), "An ignored word gives no factor at all."),
            Wrong(0, zero),
        ),
        Number(
            "If UNK joins the vocabulary, with a count of 0 in each class",
            share(four, unk),
            Wrong(share(three, unseen), "With UNK the vocabulary has $V + 1$ words."),
            Wrong(share(three, unk), "The known words need the larger denominator too."),
            Wrong(0, zero),
        ),
        solution=rf"""The classes have {totals[0]} and {totals[1]} tokens. Ignoring *zany*, each
        denominator is $3\alpha + T_k$, and the joints are ${joints(three)[0]}$ for pos and
        ${joints(three)[1]}$ for neg. The first is ${share(three)}$ of their total.

        With UNK every denominator is $4\alpha + T_k$. The joints are ${joints(four, unk)[0]}$ and
        ${joints(four, unk)[1]}$, and the first is ${share(four, unk)}$ of their total.""",
        library=lambda: [
            NaiveBayes(alpha, prior={0: float(prior[0]), 1: float(prior[1])})
            .fit([each + [0] * extra for each in counts], [0, 1])
            .predict_proba([[int(w == v) for w in range(3)] + [1] * extra])[0, 0]
            for extra in (0, 1)
        ],
    )


@problem("Choosing α", reread="cross-validation")
def choosing_alpha(draw):
    alphas, sizes = ["0.1", "0.5", "2"], draw.sample([10, 10, 20], 3)
    folds = [[F(n, 10) for n in draw.integers(3, 4, 9)] for _ in alphas]
    test = [F(n, 100) for n in draw.distinct(3, 60, 85)]
    right = [[s * n for s, n in zip(each, sizes, strict=True)] for each in folds]
    best = draw.best([sum(each) for each in right])
    score = sum(right[best]) / 40
    header = [r"$\alpha$", "Fold 1", "Fold 2", "Fold 3", "Test set"]
    return Question(
        rf"""The table gives accuracies for three values of $\alpha$. The folds hold {sizes[0]},
        {sizes[1]} and {sizes[2]} documents. Choose $\alpha$ by cross-validation, so that every
        document counts equally.
        {table(header, *([alphas[i], *folds[i], test[i]] for i in range(3)))}""",
        Choice(
            r"The chosen $\alpha$",
            alphas,
            alphas[best],
            Wrong(
                alphas[draw.best([max(each) for each in folds])],
                "One fold can be lucky. Average over all of them.",
            ),
            Wrong(
                alphas[draw.best(test)],
                "The test set must play no part in the choice.",
                "final-test",
            ),
        ),
        Number(
            "Its cross-validation accuracy",
            score,
            Wrong(
                sum(folds[best]) / 3,
                "The folds are unequal, so weight each score by its fold's size.",
            ),
            Wrong(max(folds[best]), "That is its best fold. The score uses all three."),
            Wrong(
                test[best],
                "That is its test accuracy, which is looked at only after choosing.",
                "final-test",
            ),
        ),
        solution=rf"""Leave the test column alone. Multiply each accuracy by its fold's size and
        add, to count the right predictions: ${vec(map(sum, right))}$ for the three values. So
        $\alpha = {alphas[best]}$ is best, and its accuracy is
        $({plus(right[best])}) \div 40 = {dec(score)}$.""",
    )
