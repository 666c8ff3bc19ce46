import math

import numpy as np


def count_classes__append_inside_if(labels, classes):
    """The append is indented into the inner if, so running counts are appended for every
    match.
    Faulty:
        result.append(n)
    """
    result = []
    for c in classes:
        n = 0
        for l in labels:
            if l == c:
                n = n + 1
                result.append(n)
    return result


def count_words__index_of_duplicate(documents, labels, classes, vocabulary):
    """Finds a document's label with documents.index, which gives the first of two equal
    documents.
    Faulty:
        lab = labels[documents.index(doc)]
    """
    t = []
    for c in classes:
        t.append([0] * len(vocabulary))
    for i, doc in enumerate(documents):
        lab = labels[documents.index(doc)]
        for w in doc:
            t[classes.index(lab)][vocabulary.index(w)] += 1
    return t


def estimate_tables__integer_table(class_counts, word_counts):
    """Stores probabilities in a copy of the integer counts, which truncates them.
    Faulty:
        tab = word_counts.copy()
    """
    pri = []
    for c in class_counts:
        pri.append(c / sum(class_counts))
    tab = word_counts.copy()
    for i in range(len(tab)):
        s = sum(word_counts[i])
        for j in range(len(tab[i])):
            tab[i][j] = word_counts[i][j] / s
    return pri, tab


def data_log_likelihood__break_for_continue(class_counts, word_counts, prior, word_table):
    """Uses break where continue was meant, so a row is abandoned at its first zero count.
    Faulty:
        break
    """
    ll = 0
    for k in range(len(prior)):
        ll = ll + class_counts[k] * math.log(prior[k])
        for v in range(len(word_counts[k])):
            if word_counts[k][v] == 0:
                break
            if word_table[k][v] == 0:
                return -np.inf
            ll = ll + word_counts[k][v] * math.log(word_table[k][v])
    return ll
