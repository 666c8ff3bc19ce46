import math

import numpy as np


def bayes_quantities__long_way_round(joint, observed):
    pr = [sum(r) for r in joint]
    li = []
    for k in range(len(pr)):
        li.append(joint[k][observed] / pr[k])
    ev = 0
    for k in range(len(pr)):
        ev = ev + pr[k] * li[k]
    po = [pr[k] * li[k] / ev for k in range(len(pr))]
    return [pr, li, ev, po]


def belief_path__from_scratch_each_time(prior_positive, ratios):
    out = []
    for n in range(len(ratios) + 1):
        yes = prior_positive * math.prod(ratios[:n])
        out.append(yes / (yes + (1 - prior_positive)))
    return out


def estimate_presence__two_fake_documents(counts, targets, n_classes):
    V = counts.shape[1]
    table = []
    for k in range(n_classes):
        docs = [[0] * V, [1] * V]
        for i in range(len(targets)):
            if targets[i] == k:
                docs.append([min(c, 1) for c in counts[i]])
        table.append(np.mean(docs, axis=0))
    return table


def implied_presence__first_occurrence(word_table, lengths):
    total = np.zeros(word_table.shape)
    for l in lengths:
        not_yet = np.ones(word_table.shape)
        for position in range(int(l)):
            total = total + not_yet * word_table
            not_yet = not_yet * (1 - word_table)
    return total / len(lengths)
