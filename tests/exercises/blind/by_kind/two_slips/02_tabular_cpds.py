def count_pairs__swapped_and_from_zero(contexts, labels):
    """Slip 1: The key is (label, context).
    Faulty:
        k = (y, x)
    Slip 2: A first occurrence is counted as 0.
    Faulty:
        c[k] = 0
    """
    c = {}
    for x, y in zip(contexts, labels):
        k = (y, x)
        if k in c:
            c[k] += 1
        else:
            c[k] = 0
    return c


def free_table_parameters__no_empty_and_all_entries(n_words, n_classes, max_length):
    """Slip 1: Leaves out the empty document.
    Faulty:
        rows = sum(n_words**n for n in range(1, max_length + 1))
    Slip 2: Counts K free parameters per row instead of K - 1.
    Faulty:
        return rows * n_classes
    """
    rows = sum(n_words**n for n in range(1, max_length + 1))
    return rows * n_classes


def table_coverage__glued_and_train_size(train, held_out):
    """Slip 1: Joins tokens with nothing between them, so different documents can look equal.
    Faulty:
        return "".join(doc)
    Slip 2: Divides by the number of training documents.
    Faulty:
        return hits / len(train)
    """

    def key(doc):
        return "".join(doc)

    rows = {key(d) for d in train}
    hits = sum(key(d) in rows for d in held_out)
    return hits / len(train)


def back_off_row__skips_whole_and_over_all(train, labels, document, classes, min_count):
    """Slip 1: Never tries the whole of a non-empty document as its opening.
    Faulty:
        n = max(len(document) - 1, 0)
    Slip 2: Divides by all training documents instead of the matching ones.
    Faulty:
        return [ys.count(c) / len(labels) for c in classes]
    """
    n = max(len(document) - 1, 0)
    while True:
        ys = []
        for i in range(len(train)):
            if train[i][:n] == document[:n]:
                ys.append(labels[i])
        if len(ys) >= min_count:
            break
        n = n - 1
    return [ys.count(c) / len(labels) for c in classes]
