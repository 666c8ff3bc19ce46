"""Model-written answers that an edit can make look like a fault which they do not have."""

import inspect
from functools import partial

import numpy as np
import pytest

from tests.exercises.sets import suite
from textbook_lib.grading.cases import LOOK_AT, PUBLIC_SEED, call_on_cases, run_edited
from textbook_lib.grading.diagnosis import assess, locate

pytestmark = pytest.mark.slow


def diagnosis(name, function):
    [question] = [q for q in suite(name, PUBLIC_SEED).questions if q.name == function.__name__]
    outcomes, _ = call_on_cases(function, globals(), question.calls)
    source, run = inspect.getsource(function), partial(run_edited, globals())
    return locate(question, assess(question, outcomes), outcomes, source, run).diagnosis


def em_objective(counts, targets, prior, word_table, alpha):
    total = 0
    for n in range(len(counts)):
        joints = []
        for k in range(len(prior)):
            z = np.log(prior[k])
            for v in range(len(counts[n])):
                z += counts[n][v] * np.log(word_table[k][v])
            joints.append(z)
        if targets[n] == -1:
            top = max(joints)
            total = 0
            for z in joints:
                total += np.exp(z - top)
            total += top + np.log(total)
        else:
            total += joints[targets[n]]
    for row in word_table:
        for p in row:
            total += alpha * np.log(p)
    return total


def test_switching_off_the_faulty_branch_uncovers_no_mistake():
    why = diagnosis("13_unlabelled_text", em_objective)
    assert not why.known and "== -1" not in why.evidence.get(LOOK_AT, "")


def learn_prior(likelihoods, labelled, rounds):
    K = len(labelled)
    start = [float(n) for n in labelled]
    prior = [n / sum(start) for n in start]
    for r in range(rounds):
        sizes = start
        for row in likelihoods:
            total = 0
            for k in range(K):
                total += prior[k] * row[k]
            for k in range(K):
                sizes[k] += prior[k] * row[k] / total
        prior = [n / sum(sizes) for n in sizes]
    return prior


def test_a_missing_copy_is_not_blamed_on_indentation():
    why = diagnosis("13_unlabelled_text", learn_prior)
    assert why.title == "Two names for one thing"
    assert why.evidence[LOOK_AT].endswith("sizes = start")


def count_pairs(contexts, labels):
    counts = {}
    for i in range(len(contexts)):
        pair = (contexts[i].lower(), labels[i])
        if pair in counts:
            counts[pair] += 1
        else:
            counts[pair] = 0
    return counts


def test_each_line_that_could_mend_the_other_fault_is_shown():
    why = diagnosis("02_tabular_cpds", count_pairs)
    assert why.title == "Different texts are merged"
    assert "counts[pair] = 0" in why.evidence[LOOK_AT]
