from collections import Counter

import numpy as np


def count_pairs__product_of_counts(contexts, labels):
    """Multiplies the context's count by the label's: a product of sums, not a sum of products."""
    return {(x, y): contexts.count(x) * labels.count(y) for x, y in zip(contexts, labels)}


def count_pairs__first_label(contexts, labels):
    """Finds the label with contexts.index, so a context always gets its first label."""
    counts = Counter()
    for x in contexts:
        counts[x, labels[contexts.index(x)]] += 1
    return counts


def count_pairs__splits_words(contexts, labels):
    """Counts each word of a context instead of the context as a whole."""
    return Counter((w, y) for x, y in zip(contexts, labels) for w in x.split())


def estimate_row__uniform_when_unseen(pair_counts, context, classes):
    """Returns the uniform distribution for an unseen context instead of None."""
    row = np.array([pair_counts.get((context, k), 0) for k in classes])
    if row.sum() == 0:
        return np.ones(len(classes)) / len(classes)
    return row / row.sum()


def estimate_row__divides_by_class(pair_counts, context, classes):
    """Divides by the count of the class, giving P(x | k)."""
    if not any(x == context for x, _ in pair_counts):
        return None
    row = []
    for k in classes:
        total = sum(n for (_, y), n in pair_counts.items() if y == k)
        row.append(pair_counts.get((context, k), 0) / total if total else 0.0)
    return row


def estimate_row__substring_total(pair_counts, context, classes):
    """The total includes every context that contains this one as a substring."""
    total = 0
    for key in pair_counts:
        if context in key[0]:
            total += pair_counts[key]
    if total == 0:
        return None
    return [pair_counts.get((context, k), 0) / total for k in classes]


def free_table_parameters__one_constraint(n_words, n_classes, max_length):
    """Subtracts one for the whole table, as for a joint, instead of one per row."""
    return sum(n_words**i for i in range(max_length + 1)) * n_classes - 1


def free_table_parameters__padding_word(n_words, n_classes, max_length):
    """Counts documents as (V + 1) ** L, with a blank allowed at any position."""
    return (n_words + 1) ** max_length * (n_classes - 1)


def free_table_parameters__numpy_overflow(n_words, n_classes, max_length):
    """Uses 64-bit numpy integers, which overflow silently for realistic sizes."""
    rows = np.sum(n_words ** np.arange(max_length + 1))
    return int(rows) * (n_classes - 1)


def table_coverage__distinct_hits(train, held_out):
    """Mends the denominator, but still counts a repeated covered document once."""
    rows = {tuple(d) for d in train}
    queries = {tuple(d) for d in held_out}
    return len(queries & rows) / len(held_out)


def table_coverage__sorted_tokens(train, held_out):
    """Keeps repeats but ignores word order."""
    rows = [sorted(d) for d in train]
    return np.mean([sorted(d) in rows for d in held_out])


def table_coverage__no_break(train, held_out):
    """Counts a held-out document once for each copy of it in train."""
    hits = 0
    for document in held_out:
        for row in train:
            if row == document:
                hits += 1
    return hits / len(held_out)


def back_off_row__skips_whole_document(train, labels, document, classes, min_count):
    """Never tries the whole document as an opening."""
    found = labels
    for n in range(len(document)):
        matches = [y for d, y in zip(train, labels) if d[:n] == document[:n]]
        if len(matches) >= min_count:
            found = matches
    return [found.count(k) / len(found) for k in classes]


def back_off_row__string_prefix(train, labels, document, classes, min_count):
    """Compares joined strings with startswith, so 'not' also matches 'nothing'."""
    for n in range(len(document), -1, -1):
        opening = " ".join(document[:n])
        found = [y for d, y in zip(train, labels) if " ".join(d).startswith(opening)]
        if len(found) >= min_count:
            return [found.count(k) / len(found) for k in classes]


def back_off_row__uniform_at_the_end(train, labels, document, classes, min_count):
    """Falls back on the uniform distribution instead of the empty opening's class shares."""
    opening = list(document)
    while opening:
        c = Counter(y for d, y in zip(train, labels) if d[: len(opening)] == opening)
        if sum(c.values()) >= min_count:
            return [c[k] / sum(c.values()) for k in classes]
        opening.pop()
    return [1 / len(classes)] * len(classes)


def count_pairs__product_of_counts_too(contexts, labels):
    """Multiplies the two separate sums rather than summing the product of the brackets."""
    return {(x, k): contexts.count(x) * labels.count(k) for x, k in zip(contexts, labels)}


def count_pairs__dict_of_zip(contexts, labels):
    """Pairs the lists through a dict, so each context keeps only its last label, once."""
    return Counter(dict(zip(contexts, labels)).items())


def estimate_row__divides_by_class_total(pair_counts, context, classes):
    """Estimates P(context | class) rather than P(class | context)."""
    if not any(x == context for x, _ in pair_counts):
        return None
    row = []
    for k in classes:
        total = sum(n for (_, y), n in pair_counts.items() if y == k)
        row.append(pair_counts.get((context, k), 0) / total if total else 0.0)
    return row


def estimate_row__substring_context(pair_counts, context, classes):
    """Also counts the longer contexts that merely contain this one."""
    row = np.zeros(len(classes))
    for (x, k), n in pair_counts.items():
        if context in x:
            row[classes.index(k)] += n
    return row / row.sum() if row.sum() else None


def free_table_parameters__float_series(n_words, n_classes, max_length):
    """Uses float division in the geometric series, so large answers are inexact."""
    return int((n_words ** (max_length + 1) - 1) / (n_words - 1)) * (n_classes - 1)


def free_table_parameters__one_constraint_too(n_words, n_classes, max_length):
    """Subtracts one constraint for the whole table rather than one per row."""
    rows = 0
    for n in range(max_length + 1):
        rows += n_words**n
    return rows * n_classes - 1


def table_coverage__distinct_hits_too(train, held_out):
    """Mends the denominator but still counts a repeated covered document once."""
    rows = {tuple(d) for d in train}
    queries = [tuple(d) for d in held_out]
    return len(rows.intersection(queries)) / len(queries)


def table_coverage__sorted_tokens_too(train, held_out):
    """Compares sorted tokens, so word order is still ignored."""
    rows = [sorted(d) for d in train]
    return np.mean([sorted(d) in rows for d in held_out])


def back_off_row__string_prefix_too(train, labels, document, classes, min_count):
    """Matches openings as joined strings, so 'not' also matches 'nothing'."""
    for n in range(len(document), -1, -1):
        start = " ".join(document[:n])
        found = [y for d, y in zip(train, labels) if " ".join(d).startswith(start)]
        if len(found) >= min_count:
            return [found.count(k) / len(found) for k in classes]


def back_off_row__threshold_per_class(train, labels, document, classes, min_count):
    """Demands min_count documents of a single class rather than in total."""
    opening = list(document)
    while True:
        c = Counter(y for d, y in zip(train, labels) if d[: len(opening)] == opening)
        if not opening or max(c.values(), default=0) >= min_count:
            return [c[k] / sum(c.values()) for k in classes]
        opening.pop()
