def naive_bayes_size__per_position_and_free_prior(n_classes, n_words, length):
    """Slip 1: Stores a word table for each position.
    Faulty:
        stored = n_classes + n_classes * n_words * length
    Slip 2: Forgets that the prior sums to 1.
    Faulty:
        free = n_classes + n_classes * (n_words - 1)
    """
    stored = n_classes + n_classes * n_words * length
    free = n_classes + n_classes * (n_words - 1)
    return stored, free


def document_likelihoods__distinct_and_normalised(document, word_table):
    """Slip 1: Counts a repeated word once.
    Faulty:
        columns = sorted(set(document))
    Slip 2: Normalises the likelihoods over the classes.
    Faulty:
        return likelihoods / likelihoods.sum()
    """
    columns = sorted(set(document))
    likelihoods = word_table[:, columns].prod(axis=1)
    return likelihoods / likelihoods.sum()


def class_posterior__no_prior_and_last_token(document, prior, word_table):
    """Slip 1: Starts from 1 instead of the prior.
    Faulty:
        p = 1.0
    Slip 2: The loop stops before the last token.
    Faulty:
        for i in range(len(document) - 1):
    """
    js = []
    for k in range(len(prior)):
        p = 1.0
        for i in range(len(document) - 1):
            p = p * word_table[k][document[i]]
        js.append(p)
    return [p / sum(js) for p in js]
