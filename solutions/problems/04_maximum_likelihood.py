"""Problems for chapter 4."""

from fractions import Fraction as F
from itertools import chain
from math import log

import numpy as np

from textbook_lib import NaiveBayes
from textbook_lib.problems import Number, Question, Wrong, power, problem, quote, table

WORDS = ["good", "fun", "dull"]


@problem("Training by hand", reread="mle-word-tables")
def training(draw):
    texts, labels = [draw.text(WORDS, 1, 4) for _ in range(5)], draw.text(["neg", "pos"], 5, 5)
    word, documents, everything = draw.choice(WORDS), labels.count("pos"), list(chain(*texts))
    tokens = [w for text, y in zip(texts, labels, strict=True) if y == "pos" for w in text]
    count = tokens.count(word)
    draw.require(count and 1 < documents < 5)
    return Question(
        f"""Train multinomial naive Bayes on these documents by maximum likelihood, with no
        smoothing.
        {table(["Document", "Label"], *zip(map(" ".join, texts), labels, strict=True))}""",
        Number(
            r"The prior $\phi_\text{pos}$",
            F(documents, 5),
            Wrong(
                F(len(tokens), len(everything)),
                "The prior counts documents, not tokens.",
                "mle-prior",
            ),
        ),
        Number(
            rf"The word probability $\pi_\text{{pos,{word}}}$",
            F(count, len(tokens)),
            Wrong(
                F(count, documents), "Divide by the class's tokens $T_k$, not its documents $N_k$."
            ),
            Wrong(F(count, len(everything)), "Divide by the tokens of this class alone."),
            Wrong(
                F(count, everything.count(word)),
                "That divides by the word's total in both classes. It is a class's row that sums "
                "to 1.",
            ),
        ),
        solution=rf"""Of the 5 documents, {documents} are pos, so
        $\phi_\text{{pos}} = {documents}/5$. They hold {len(tokens)} tokens, with *{word}* as
        {count} of them, so $\pi_\text{{pos,{word}}} = {count} \div {len(tokens)} =
        {F(count, len(tokens))}$.""",
        library=lambda: [
            (
                model := NaiveBayes(0).fit([[t.count(w) for w in WORDS] for t in texts], labels)
            ).prior_[1],
            np.exp(model.log_likelihood([[int(w == word) for w in WORDS]])[0, 1]),
        ],
    )


@problem("Which parameter is likelier?", reread="mle-principle")
def likelihood_ratio(draw):
    pos, neg = draw.distinct(2, 1, 4)
    first, second = (draw.fraction("1/2 1/3 2/3 1/4 3/4 1/5 2/5 3/5 4/5 1/6 5/6") for _ in "12")
    top, bottom = (theta**pos * (1 - theta) ** neg for theta in (first, second))
    draw.require(pos + neg <= 5 and (top / bottom).numerator < 1000)
    return Question(
        rf"""Labels are drawn independently, and each is pos with probability $\theta$. A sample has
        {pos} pos and {neg} neg. Compare $\theta = {first}$ with $\theta = {second}$.""",
        Number(
            rf"The likelihood ratio $\mathcal L({first}) \div \mathcal L({second})$",
            top / bottom,
            Wrong(
                first * (1 - first) / (second * (1 - second)),
                "Each label gives a factor, so the counts are exponents, not multipliers.",
            ),
            Wrong(
                log(top) / log(bottom),
                "That divides log likelihoods. A ratio is a difference of logs.",
                "mle-log-likelihood",
            ),
            Wrong(bottom / top, "The ratio is upside down."),
        ),
        solution=rf"""Each label gives one factor.
        $$\mathcal L({first}) = {power(first, pos)} {power(1 - first, neg)} = {top}$$
        $$\mathcal L({second}) = {power(second, pos)} {power(1 - second, neg)} = {bottom}$$
        Their ratio is ${top / bottom}$.""",
    )


@problem("Tied probabilities", reread="mle-log-likelihood")
def tied(draw):
    m, (a, b, c) = draw.randint(2, 4), draw.distinct(3, 1, 9)
    total = a + b + c
    draw.require(a + b != c)
    answer = F(a + b, (m + 1) * total)
    return Question(
        rf"""Three outcomes have the probabilities $\theta$, ${m}\theta$ and $1 - {m + 1}\theta$. In
        independent draws they occur {a}, {b} and {c} times, in that order.""",
        Number(
            r"The maximum likelihood estimate of $\theta$",
            answer,
            Wrong(
                F(a, total),
                r"The second outcome also tells you about $\theta$. Differentiate the log "
                r"likelihood.",
            ),
            Wrong(
                F(a + b, total),
                rf"That estimates ${m + 1}\theta$, the first two outcomes together.",
            ),
            Wrong(
                F(a + b, (m + 1) * (a + b - c)),
                rf"The derivative of $1 - {m + 1}\theta$ is negative, and its sign was lost.",
            ),
        ),
        solution=rf"""Apart from a constant, the log likelihood is
        ${a + b} \log \theta + {c} \log(1 - {m + 1}\theta)$. Its slope is zero when
        $$\frac{{{a + b}}}{{\theta}} = \frac{{{c} \times {m + 1}}}{{1 - {m + 1}\theta}}.$$
        So ${a + b} = {(m + 1) * total}\,\theta$, and $\theta = {answer}$.""",
    )


@problem("One more document", reread="mle-word-counts")
def update(draw):
    total, text = draw.choice([10, 12, 15, 20, 25, 30]), draw.text(WORDS, 3, 5)
    count, new = draw.randint(2, total // 2), text.count("fun")
    draw.require(new)
    old, answer = F(count, total), F(count + new, total + len(text))
    return Question(
        rf"""The pos documents hold $T_\text{{pos}} = {total}$ tokens, and maximum likelihood gives
        $\pi_\text{{pos,fun}} = {old}$. One more pos document arrives: {quote(text)}.""",
        Number(
            r"The new estimate of $\pi_\text{pos,fun}$",
            answer,
            Wrong(
                (old + F(new, len(text))) / 2,
                "The two shares rest on different numbers of tokens. Add counts, not shares.",
            ),
            Wrong(
                F(count + new, total + 1),
                "$T_k$ counts tokens, so it grows by the document's length.",
            ),
        ),
        solution=rf"""The old count is ${old} \times {total} = {count}$. The document adds {new} to
        it and {len(text)} to the total, so the estimate is
        $({count} + {new}) \div ({total} + {len(text)}) = {answer}$.""",
        library=lambda: np.exp(
            NaiveBayes(0)
            .fit([[count, total - count], [new, len(text) - new]], [0, 0])
            .log_likelihood([[1, 0]])[0]
        ),
    )
