import math


def encode_document__try_index(tokens, vocabulary):
    out = []
    for t in tokens:
        try:
            out += [vocabulary.index(t)]
        except ValueError:
            pass
    return out


def valid_rows__list_of_bad_rows(table):
    bad = []
    for i in range(table.shape[0]):
        if min(table[i]) < 0 or abs(math.fsum(table[i]) - 1.0) > 1e-6:
            bad.append(i)
    return [i not in bad for i in range(table.shape[0])]


def most_probable_labels__stable_sort(probabilities, classes):
    return tuple(
        sorted(zip(classes, row), key=lambda pair: -pair[1])[0][0] for row in probabilities
    )


def shortlist__drops_from_the_end(distribution, classes, target):
    pairs = sorted(zip(distribution.tolist(), classes), reverse=True)
    while len(pairs) > 1 and sum(p for p, c in pairs[:-1]) >= target:
        del pairs[-1]
    return [c for p, c in pairs]
