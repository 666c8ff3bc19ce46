"""Our classifiers beside scikit-learn's, on `movie_reviews` and on ten times that.

    python benchmarks/classifiers.py

Prints a Markdown table, and exits with 1 if a target is missed. Needs Linux or macOS, and 3 GB.

Each run has a process of its own and one thread, and ours alternate with the peer's. Time is the
least CPU time of the runs. Memory is how far a run raises its process's peak, once the libraries
and the input are loaded. The larger corpus is ten copies of the smaller, so the vocabulary is the
same, and its penalty is ten times as strong, so the best weights are the same too.
"""

import multiprocessing
import os
import pickle
import platform
import resource
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1")  # read when numpy is imported

import numpy as np
import sklearn
from scipy import sparse
from sklearn import linear_model
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline

from textbook_lib import (
    BagOfWords,
    LinearSVM,
    LogisticRegression,
    TextClassifier,
    TfIdf,
    load_corpus,
    tokenize,
)
from textbook_lib.models.logistic import LogisticObjective

COUNTS, TF_IDF = "Raw text to predictions, counts", "Raw text to predictions, tf-idf"
LOGISTIC = "Fitting logistic regression"
RUNS = {
    (COUNTS, 1): 5,
    (TF_IDF, 1): 5,
    (TF_IDF, 10): 1,  # it counts first, so it shows the growth of both
    (LOGISTIC, 1): 2,
    (LOGISTIC, 10): 1,
}
SPEED_UP = {COUNTS: 1.8, TF_IDF: 1.8, LOGISTIC: 1.0}
GROWTH = 15  # ten times the data may cost this many times as much: larger arrays miss the caches


class Run(NamedTuple):
    seconds: float
    megabytes: float
    result: Any  # the predictions, or the objective that was reached


def prepare(folder: Path) -> None:
    """Save the inputs, so that making them does not raise the peak of a measured process."""
    train, test = load_corpus("movie_reviews").split(0.8, 0.2)
    with (folder / "texts").open("wb") as file:
        pickle.dump((train.texts, train.labels, test.texts), file)
    counts = BagOfWords().fit_transform(map(tokenize, train.texts)).astype(float)
    with (folder / "counts").open("wb") as file:
        pickle.dump((counts, train.labels), file)


def timed(work: Callable[[], Any]) -> Run:
    unit = 1 if sys.platform == "darwin" else 1024
    peak, start = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss, time.process_time()
    result = work()
    seconds, after = time.process_time() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return Run(seconds, (after - peak) * unit / 1e6, result)


def from_raw_text(folder: Path, task: str, copies: int, ours: bool) -> Run:
    with (folder / "texts").open("rb") as file:
        train, labels, test = (part * copies for part in pickle.load(file))
    if ours:
        classifier = TextClassifier(weighting=TfIdf() if task == TF_IDF else None)
    elif task == TF_IDF:
        bag = TfidfVectorizer(token_pattern=r"\w+", sublinear_tf=True)
        classifier = make_pipeline(bag, MultinomialNB())
    else:
        classifier = make_pipeline(CountVectorizer(token_pattern=r"\w+"), MultinomialNB())
    return timed(lambda: classifier.fit(train, labels).predict(test))


def logistic_regression(folder: Path, task: str, copies: int, ours: bool) -> Run:
    with (folder / "counts").open("rb") as file:
        counts, labels = pickle.load(file)
    many, many_labels = sparse.vstack([counts] * copies, "csr"), labels * copies

    def our_work() -> Any:
        model = LogisticRegression(l2=copies).fit(many, many_labels)
        return np.append(model.weights_, model.bias_)

    def peer_work() -> Any:
        model = linear_model.LogisticRegression(C=1 / copies, max_iter=10_000)
        model.fit(many, many_labels)
        return np.append(model.coef_, model.intercept_)

    run = timed(our_work if ours else peer_work)
    return run._replace(result=copies * LogisticObjective(counts, labels).value(run.result))


def svm_growth(folder: Path) -> str:
    """Time the SVM on a tenth of the reviews, on ten copies of that tenth, and on them all."""
    with (folder / "counts").open("rb") as file:
        counts, labels = pickle.load(file)

    def seconds(rows: Any) -> float:
        part, part_labels = counts[rows], np.array(labels)[rows]
        part = part[:, np.unique(part.indices)]
        return min(timed(lambda: LinearSVM().fit(part, part_labels)).seconds for _ in range(2))

    tenth = np.arange(len(labels) // 10)
    small, copies, whole = map(seconds, [tenth, np.tile(tenth, 10), np.arange(len(labels))])
    return (
        f"LinearSVM: {small:.2f} s for {len(tenth):,} reviews. Ten copies take "
        f"{copies / small:.1f} times as long, and ten times as many reviews {whole / small:.1f}."
    )


def apart(function: Callable[..., Any], *arguments: Any) -> Any:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        return process.submit(function, *arguments).result()


def measure(folder: Path, task: str, copies: int) -> tuple[Run, Run]:
    """Return our best run and the peer's."""
    function = logistic_regression if task == LOGISTIC else from_raw_text
    runs: dict[bool, list[Run]] = {True: [], False: []}
    for n in range(RUNS[task, copies]):
        print(f"{task}, {copies}×, run {n + 1} of {RUNS[task, copies]}", file=sys.stderr)
        for ours in runs:
            runs[ours].append(apart(function, folder, task, copies, ours))
    ours_best, peer_best = (min(found, key=lambda run: run.seconds) for found in runs.values())
    return ours_best, peer_best


def judge(task: str, ours: Run, peer: Run) -> tuple[str, dict[str, bool]]:
    """Describe the two results, and say of each target whether it is met."""
    targets = {f"{SPEED_UP[task]} times as fast": peer.seconds >= SPEED_UP[task] * ours.seconds}
    if task != LOGISTIC:  # the tokenisers differ on a few characters outside ASCII
        same = np.mean(ours.result == peer.result)
        targets["no more memory"] = ours.megabytes <= peer.megabytes
        targets["the same predictions"] = same >= 0.999
        return f"{same:.2%} of predictions agree", targets
    targets["an objective at least as low"] = ours.result <= peer.result * (1 + 1e-6)
    return f"objective {ours.result:,.2f} against {peer.result:,.2f}", targets


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        apart(prepare, Path(folder))
        results = {key: measure(Path(folder), *key) for key in RUNS}
        svm = apart(svm_growth, Path(folder))

    missed = []
    print("| Task | Size | Ours | scikit-learn | Speed-up | Result |\n|---|--:|--:|--:|--:|---|")
    for (task, copies), (ours, peer) in results.items():
        outcome, targets = judge(task, ours, peer)
        missed += [f"{task}, {copies}×: {target}" for target, met in targets.items() if not met]
        costs = [f"{run.seconds:.1f} s" for run in (ours, peer)]
        if task != LOGISTIC:
            costs = [f"{run.seconds:.1f} s, {run.megabytes:,.0f} MB" for run in (ours, peer)]
        speed_up = f"{peer.seconds / ours.seconds:.2f}"
        print("|", " | ".join([task, f"{copies}×", *costs, speed_up, outcome]), "|")

    print()
    for task in (TF_IDF, LOGISTIC):
        growth = results[task, 10][0].seconds / results[task, 1][0].seconds
        print(f"{task}: ten times the data takes {growth:.1f} times as long.")
        if growth > GROWTH:
            missed.append(f"{task}: linear growth")
    print(svm)
    print(
        f"Python {platform.python_version()}, scikit-learn {sklearn.__version__}, "
        f"{platform.system()} on {platform.machine()}, CPU time on one thread."
    )
    for target in missed:
        print(f"Missed. {target}", file=sys.stderr)
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
