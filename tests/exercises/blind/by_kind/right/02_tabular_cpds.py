from collections import Counter


def count_pairs__every_combination(contexts, labels):
    both = list(zip(contexts, labels))
    d = {}
    for x in set(contexts):
        for y in set(labels):
            d[x, y] = both.count((x, y))
    return d


def free_table_parameters__digits_in_base_v(n_words, n_classes, max_length):
    rows = 0
    left = max_length
    while left >= 0:
        rows = rows * int(n_words) + 1
        left -= 1
    return rows * int(n_classes) - rows


def back_off_row__recursive(train, labels, document, classes, min_count):
    def go(pool, depth):
        if depth < len(document):
            fewer = [(x, y) for x, y in pool if len(x) > depth and x[depth] == document[depth]]
            if len(fewer) >= min_count:
                return go(fewer, depth + 1)
        return Counter(y for x, y in pool)

    c = go(list(zip(train, labels)), 0)
    return [c[k] / sum(c.values()) for k in classes]
