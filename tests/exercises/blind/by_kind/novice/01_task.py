def encode_document__zero_is_false(tokens, vocabulary):
    """Tests the position for truth, so the word numbered 0 is dropped.
    Faulty:
        if num:
    """
    d = {}
    for i in range(len(vocabulary)):
        d[vocabulary[i]] = i
    out = []
    for t in tokens:
        num = d.get(t)
        if num:
            out.append(num)
    return out


def valid_rows__flag_overwritten(table):
    """The flag is overwritten by each entry, so only the last entry's sign counts.
    Faulty:
        else:
            ok = True
    """
    ans = []
    for r in table:
        ok = True
        s = 0
        for x in r:
            s = s + x
            if x < 0:
                ok = False
            else:
                ok = True
        if abs(s - 1) > 0.000001:
            ok = False
        ans.append(ok)
    return ans


def most_probable_labels__best_not_updated(probabilities, classes):
    """The line `big = row[j]` is missing inside the if, so every entry is compared with the
    first one.
    Missing line:
        big = row[j]
    """
    res = []
    for row in probabilities:
        big = row[0]
        where = 0
        for j in range(len(row)):
            if row[j] > big:
                where = j
        res.append(classes[where])
    return res


def shortlist__index_after_removal(distribution, classes, target):
    """Removes the chosen probability but not its label, so the two lists go out of step;
    `names.pop(i)` is missing after `ps.pop(i)`.
    Missing line:
        names.pop(i)
    """
    ps = list(distribution)
    names = list(classes)
    got = 0
    out = []
    while got < target:
        i = ps.index(max(ps))
        got = got + ps[i]
        out.append(names[i])
        ps.pop(i)
    return out
