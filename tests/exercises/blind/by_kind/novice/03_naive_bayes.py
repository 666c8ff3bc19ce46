def naive_bayes_size__missing_brackets(n_classes, n_words, length):
    """Leaves out the brackets round n_words - 1.
    Faulty:
        b2 = n_classes * n_words - 1
    """
    a = n_classes
    b = n_classes * n_words
    a2 = n_classes - 1
    b2 = n_classes * n_words - 1
    return (a + b, a2 + b2)


def document_likelihoods__position_as_word(document, word_table):
    """Indexes the table with the token's position instead of its word number.
    Faulty:
        p = p * word_table[k][i]
    """
    L = []
    for k in range(len(word_table)):
        p = 1
        for i in range(len(document)):
            p = p * word_table[k][i]
        L.append(p)
    return L


def joint_table__shared_rows(likelihoods, prior):
    """Builds the table by multiplying a list, so all rows are the same list.
    Faulty:
        tab = [[0] * k] * n
    """
    n = len(likelihoods)
    k = len(prior)
    tab = [[0] * k] * n
    for i in range(n):
        for j in range(k):
            tab[i][j] = likelihoods[i][j] * prior[j]
    return tab


def class_posterior__prior_aliased(document, prior, word_table):
    """Works on the caller's prior instead of a copy, and so changes it.
    Faulty:
        temp = prior
    """
    temp = prior
    for w in document:
        for k in range(len(temp)):
            temp[k] = temp[k] * word_table[k][w]
    s = sum(temp)
    final = []
    for x in temp:
        final.append(x / s)
    return final


def next_word_distribution__total_not_reset(joints, word_table):
    """The line `s = 0` is missing at the top of the loop over words, so the sum carries over.
    Missing line:
        s = 0
    """
    bottom = sum(joints)
    out = []
    s = 0
    for v in range(len(word_table[0])):
        for k in range(len(joints)):
            s += joints[k] / bottom * word_table[k][v]
        out.append(s)
    return out
