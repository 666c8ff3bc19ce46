import numpy as np


def naive_bayes_size__table_per_position(n_classes, n_words, length):
    """Gives each position a word table of its own."""
    return n_classes + length * n_classes * n_words, n_classes - 1 + length * n_classes * (
        n_words - 1
    )


def naive_bayes_size__columns_sum_to_one(n_classes, n_words, length):
    """Takes one constraint per word rather than one per class."""
    stored = n_classes * n_words + n_classes
    return stored, (n_classes - 1) * n_words + n_classes - 1


def naive_bayes_size__one_per_table(n_classes, n_words, length):
    """Subtracts one for the prior and only one for the whole word table."""
    total = n_classes * (n_words + 1)
    return total, total - 2


def document_likelihoods__empty_is_zero(document, word_table):
    """Gives the empty document probability 0 instead of 1."""
    if len(document) == 0:
        return np.zeros(len(word_table))
    return word_table[:, document].prod(axis=1)


def document_likelihoods__count_times(document, word_table):
    """Multiplies by a word's count instead of raising to that power."""
    result = []
    for row in word_table:
        p = 1
        for v in set(document):
            p *= row[v] * document.count(v)
        result.append(p)
    return result


def document_likelihoods__zero_times_log(document, word_table):
    """Computes counts times logs, so a zero for an absent word gives nan."""
    counts = np.array([document.count(v) for v in range(word_table.shape[1])])
    return np.exp((counts * np.log(word_table)).sum(axis=1))


def joint_table__guesses_axis(likelihoods, prior):
    """Guesses the class axis from the shape, and scales rows when N equals K."""
    if likelihoods.shape[0] == len(prior):
        return likelihoods * prior[:, None]
    return likelihoods * prior


def joint_table__sums_to_one(likelihoods, prior):
    """Normalises the whole table, because 'a joint sums to 1'."""
    joint = likelihoods * prior
    return joint / joint.sum()


def joint_table__shallow_copy(likelihoods, prior):
    """Copies with [:], which is a view, so it overwrites its argument."""
    joint = likelihoods[:]
    for k in range(len(prior)):
        joint[:, k] *= prior[k]
    return joint


def class_posterior__prior_dropped(document, prior, word_table):
    """Takes the prior out of the loop and never puts it back."""
    above = np.ones(len(prior))
    for v in document:
        above = above * word_table[:, v]
    return above / above.sum()


def class_posterior__independent_evidence(document, prior, word_table):
    """Uses the prior once, but still takes P(x) to be a product over words."""
    above = prior.copy()
    below = 1.0
    for v in document:
        above = above * word_table[:, v]
        below = below * np.sum(prior * word_table[:, v])
    return above / below


def class_posterior__sum_inside_loop(document, prior, word_table):
    """Sets the denominator inside the loop from a start of 0, so it fails on the empty document."""
    above = prior
    below = 0
    for v in document:
        above = above * word_table[:, v]
        below = np.sum(above)
    return above / below


def next_word_distribution__best_class(joints, word_table):
    """Uses the most probable class's row instead of marginalising."""
    return word_table[np.argmax(joints)]


def next_word_distribution__normalises_over_classes(joints, word_table):
    """Normalises each word's column over the classes before mixing."""
    given_word = word_table / word_table.sum(axis=0)
    scores = joints @ given_word
    return scores / scores.sum()


def next_word_distribution__epsilon(joints, word_table):
    """Adds 1e-9 to the denominator, which swamps small joints."""
    posterior = joints / (joints.sum() + 1e-9)
    return posterior @ word_table


def naive_bayes_size__columns_sum_to_one_too(n_classes, n_words, length):
    """Takes one constraint per word rather than one per class."""
    return n_classes + n_classes * n_words, n_classes - 1 + (n_classes - 1) * n_words


def naive_bayes_size__prior_all_free(n_classes, n_words, length):
    """Forgets that the prior sums to 1."""
    stored = n_classes * (n_words + 1)
    return stored, stored - n_classes


def document_likelihoods__skips_zeros(document, word_table):
    """Skips factors of zero, so an impossible document gets a positive probability."""
    result = []
    for row in word_table:
        p = 1
        for v in document:
            if row[v] > 0:
                p *= row[v]
        result.append(p)
    return result


def document_likelihoods__times_count(document, word_table):
    """Multiplies a word's probability by its count rather than raising it to that power."""
    p = np.ones(len(word_table))
    for v in set(document):
        p *= word_table[:, v] * document.count(v)
    return p


def joint_table__guesses_axis_too(likelihoods, prior):
    """Guesses the class axis from the shape, and weights the rows when N equals K."""
    if likelihoods.shape[0] == len(prior):
        return likelihoods * prior.reshape(-1, 1)
    return likelihoods * prior


def joint_table__whole_table_normalised(likelihoods, prior):
    """Rescales the table to sum to 1, believing that a joint table must."""
    joint = likelihoods * prior
    return joint / np.sum(joint)


def class_posterior__prior_dropped_too(document, prior, word_table):
    """Removes the prior from the loop and never puts it back."""
    above = np.ones(len(prior))
    for v in document:
        above = above * word_table[:, v]
    return above / above.sum()


def class_posterior__epsilon(document, prior, word_table):
    """Adds 1e-12 to the denominator, which swamps tiny joints."""
    above = prior.copy()
    for v in document:
        above = above * word_table[:, v]
    return above / (above.sum() + 1e-12)


def next_word_distribution__best_class_too(joints, word_table):
    """Uses the most probable class's row rather than marginalising."""
    return word_table[np.argmax(joints)]


def next_word_distribution__normalises_over_classes_too(joints, word_table):
    """Normalises each word over the classes first, mixing P(k | v) rather than P(v | k)."""
    scores = joints @ (word_table / word_table.sum(axis=0))
    return scores / scores.sum()
