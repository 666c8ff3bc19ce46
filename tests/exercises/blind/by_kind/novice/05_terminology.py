def count_vector__substring_count(tokens, vocabulary):
    """Counts in the joined string, so a word is also found inside longer tokens.
    Faulty:
        text = " ".join(tokens)
    """
    text = " ".join(tokens)
    vec = []
    for word in vocabulary:
        c = text.count(word)
        vec.append(c)
    return vec


def belief_path__stale_variable(prior_positive, ratios):
    """Multiplies the starting odds each time instead of the running odds.
    Faulty:
        odds = odds0 * r
    """
    odds0 = prior_positive / (1 - prior_positive)
    odds = odds0
    lst = [prior_positive]
    for r in ratios:
        odds = odds0 * r
        lst.append(odds / (odds + 1))
    return lst


def estimate_presence__brackets_in_denominator(counts, targets, n_classes):
    """Leaves out the brackets round the denominator.
    Faulty:
        small.append((yes + 1) / n + 2)
    """
    big = []
    for k in range(n_classes):
        small = []
        for v in range(len(counts[0])):
            yes = 0
            n = 0
            for i in range(len(counts)):
                if targets[i] == k:
                    n += 1
                    if counts[i][v] > 0:
                        yes += 1
            small.append((yes + 1) / n + 2)
        big.append(small)
    return big


def bernoulli_likelihoods__wrong_length(counts, presence):
    """Loops over the number of classes instead of the number of words.
    Faulty:
        for v in range(len(presence)):
    """
    out = []
    for k in range(len(presence)):
        p = 1.0
        for v in range(len(presence)):
            if counts[v] >= 1:
                p = p * presence[k][v]
            else:
                p = p * (1 - presence[k][v])
        out.append(p)
    return out
