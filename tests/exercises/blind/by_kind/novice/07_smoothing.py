def smooth_counts__early_return(counts, alpha):
    """The return is indented into the loop, so only the first row comes back.
    Faulty:
        return table
    """
    table = []
    for row in counts:
        bottom = sum(row) + alpha * len(row)
        newrow = []
        for c in row:
            newrow.append((c + alpha) / bottom)
        table.append(newrow)
        return table


def replace_rare__shallow_copy(train, test, min_count):
    """Copies only the outer list, so the caller's test documents are changed.
    Faulty:
        test2 = test.copy()
    """
    seen = {}
    for d in train:
        for w in d:
            seen[w] = seen.get(w, 0) + 1
    test2 = test.copy()
    for i in range(len(test2)):
        for j in range(len(test2[i])):
            if seen.get(test2[i][j], 0) < min_count:
                test2[i][j] = "<unk>"
    return test2


def make_folds__wraps_too_early(n, n_folds):
    """Wraps the fold counter one step early, so the last fold stays empty.
    Faulty:
        if f == n_folds - 1:
    """
    folds = []
    for i in range(n_folds):
        folds.append([])
    f = 0
    for pos in range(n):
        folds[f].append(pos)
        f = f + 1
        if f == n_folds - 1:
            f = 0
    return folds


def choose_alpha__returns_last(alphas, losses, fold_sizes):
    """Returns the candidate at the loop variable instead of the best position.
    Faulty:
        return alphas[i]
    """
    best = 999999
    besti = 0
    for i in range(len(alphas)):
        tot = 0
        for f in range(len(fold_sizes)):
            tot += losses[i][f] * fold_sizes[f]
        tot = tot / sum(fold_sizes)
        if tot < best:
            best = tot
            besti = i
    return alphas[i]
