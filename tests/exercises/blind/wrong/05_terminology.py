from collections import Counter

import numpy as np


def count_vector__presence(tokens, vocabulary):
    """Records whether each word occurs, not how often."""
    return [1 if w in tokens else 0 for w in vocabulary]


def count_vector__unknown_to_last(tokens, vocabulary):
    """Gives unknown tokens the index -1, so they are counted as the last word."""
    index = {w: i for i, w in enumerate(vocabulary)}
    out = np.zeros(len(vocabulary), dtype=int)
    for t in tokens:
        out[index.get(t, -1)] += 1
    return out


def count_vector__no_zeros(tokens, vocabulary):
    """Leaves out the words that do not occur."""
    c = Counter(tokens)
    return [c[w] for w in vocabulary if w in c]


def bayes_quantities__normalised_likelihood(joint, observed):
    """Makes the likelihoods it returns sum to 1 over the classes."""
    prior = joint.sum(axis=1)
    column = joint[:, observed]
    likelihood = column / prior
    return prior, likelihood / likelihood.sum(), column.sum(), column / column.sum()


def bayes_quantities__joint_as_likelihood(joint, observed):
    """Takes the joint's column for the likelihood, and so applies the prior twice."""
    prior = joint.sum(axis=1)
    likelihood = joint[:, observed]
    evidence = np.sum(prior * likelihood)
    return prior, likelihood, evidence, prior * likelihood / evidence


def bayes_quantities__unweighted_evidence(joint, observed):
    """Takes the evidence to be the sum of the likelihoods, without the prior."""
    prior = [sum(row) for row in joint]
    likelihood = [row[observed] / sum(row) for row in joint]
    evidence = sum(likelihood)
    return prior, likelihood, evidence, [p * x / evidence for p, x in zip(prior, likelihood)]


def belief_path__probability_as_odds(prior_positive, ratios):
    """Starts the odds at the prior probability."""
    odds = prior_positive
    path = [prior_positive]
    for r in ratios:
        odds *= r
        path.append(odds / (1 + odds))
    return path


def belief_path__forgets_earlier_tokens(prior_positive, ratios):
    """Updates the prior with each token alone instead of accumulating."""
    p = prior_positive
    return [p] + [p * r / (p * r + 1 - p) for r in ratios]


def belief_path__rounds_as_it_goes(prior_positive, ratios):
    """Rounds the belief to three places at each step, so it can stick at 0 or 1."""
    path = [prior_positive]
    for r in ratios:
        p = path[-1]
        path.append(round(p * r / (p * r + 1 - p), 3))
    return path


def estimate_presence__adds_n_classes(counts, targets, n_classes):
    """Adds the number of classes to the denominator instead of the coin's two outcomes."""
    return np.array(
        [
            ((counts[targets == k] > 0).sum(axis=0) + 1) / ((targets == k).sum() + n_classes)
            for k in range(n_classes)
        ]
    )


def estimate_presence__clips_after_summing(counts, targets, n_classes):
    """Counts tokens and caps them at the number of documents, instead of counting documents."""
    table = []
    for k in range(n_classes):
        rows = counts[targets == k]
        table.append((np.minimum(rows.sum(axis=0), len(rows)) + 1) / (len(rows) + 2))
    return table


def estimate_presence__empty_class_zero(counts, targets, n_classes):
    """Visits only the classes that occur, leaving an empty class at 0 instead of one half."""
    table = np.zeros((n_classes, counts.shape[1]))
    for k in np.unique(targets):
        present = counts[targets == k] > 0
        table[k] = (present.sum(axis=0) + 1) / (len(present) + 2)
    return table


def bernoulli_likelihoods__keeps_power(counts, presence):
    """Adds the absent words, but still raises to the count."""
    likelihoods = np.ones(len(presence))
    for v, count in enumerate(counts):
        if count > 0:
            likelihoods = likelihoods * presence[:, v] ** count
        else:
            likelihoods = likelihoods * (1 - presence[:, v])
    return likelihoods


def bernoulli_likelihoods__formula_on_counts(counts, presence):
    """Puts raw counts into p**x * (1 - p)**(1 - x)."""
    return np.prod(presence**counts * (1 - presence) ** (1 - counts), axis=1)


def bernoulli_likelihoods__complement_of_product(counts, presence):
    """Scores the absent words as one minus their product, not the product of complements."""
    result = presence[:, counts > 0].prod(axis=1)
    if (counts == 0).any():
        result = result * (1 - presence[:, counts == 0].prod(axis=1))
    return result


def implied_presence__mean_length(word_table, lengths):
    """Plugs in the mean length instead of averaging over lengths."""
    return 1 - (1 - word_table) ** lengths.mean()


def implied_presence__exactly_once(word_table, lengths):
    """Finds the probability of exactly one occurrence."""
    total = np.zeros(word_table.shape)
    for n in lengths:
        total += n * word_table * (1 - word_table) ** (n - 1)
    return total / len(lengths)


def implied_presence__dict_by_length(word_table, lengths):
    """Stores the tables in a dict by length, so a repeated length counts once."""
    tables = {n: 1 - (1 - word_table) ** n for n in lengths}
    return sum(tables.values()) / len(tables)


def count_vector__presence_too(tokens, vocabulary):
    """Records presence rather than counts."""
    return [int(w in tokens) for w in vocabulary]


def count_vector__substring(tokens, vocabulary):
    """Counts in the joined text, so words inside longer tokens count too."""
    text = " ".join(tokens)
    return [text.count(w) for w in vocabulary]


def bayes_quantities__normalised_likelihood_too(joint, observed):
    """Rescales the likelihoods to sum to 1 over the classes."""
    prior, column = joint.sum(axis=1), joint[:, observed]
    like = column / prior
    return prior, like / like.sum(), column.sum(), column / column.sum()


def bayes_quantities__joint_as_likelihood_too(joint, observed):
    """Takes the joint's column for the likelihood, and so applies the prior twice."""
    prior = [sum(row) for row in joint]
    like = [row[observed] for row in joint]
    evidence = sum(p * x for p, x in zip(prior, like))
    return prior, like, evidence, [p * x / evidence for p, x in zip(prior, like)]


def belief_path__probability_as_odds_too(prior_positive, ratios):
    """Starts the odds at the prior probability."""
    path, odds = [prior_positive], prior_positive
    for r in ratios:
        odds *= r
        path.append(odds / (1 + odds))
    return path


def belief_path__ratios_counted_again(prior_positive, ratios):
    """Applies the cumulative ratio to the updated belief, so early tokens count repeatedly."""
    path = [prior_positive]
    for r in np.cumprod(ratios):
        p = path[-1]
        path.append(p * r / (p * r + 1 - p))
    return path


def estimate_presence__adds_n_classes_too(counts, targets, n_classes):
    """Adds the number of classes to the denominator rather than the coin's two outcomes."""
    sizes = Counter(targets)
    return np.array(
        [
            ((counts[targets == k] > 0).sum(axis=0) + 1) / (sizes[k] + n_classes)
            for k in range(n_classes)
        ]
    )


def estimate_presence__empty_class_zero_too(counts, targets, n_classes):
    """Leaves a class without documents at 0 rather than one half."""
    table = np.zeros((n_classes, counts.shape[1]))
    for k in np.unique(targets):
        docs = counts[targets == k]
        table[k] = (np.count_nonzero(docs, axis=0) + 1) / (len(docs) + 2)
    return table


def bernoulli_likelihoods__raw_counts_in_formula(counts, presence):
    """Puts raw counts into the Bernoulli formula rather than 0 or 1."""
    return np.prod(presence**counts * (1 - presence) ** (1 - counts), axis=1)


def bernoulli_likelihoods__exactly_one(counts, presence):
    """Treats a word as present only if its count is exactly 1."""
    likelihoods = np.ones(len(presence))
    for v, count in enumerate(counts):
        if count == 1:
            likelihoods *= presence[:, v]
        else:
            likelihoods *= 1 - presence[:, v]
    return likelihoods


def implied_presence__mean_length_too(word_table, lengths):
    """Plugs in the mean length rather than averaging the probabilities."""
    return 1 - (1 - word_table) ** np.mean(lengths)


def implied_presence__exactly_once_too(word_table, lengths):
    """Finds the probability of exactly one occurrence rather than at least one."""
    total = np.zeros(word_table.shape)
    for n in lengths:
        total += n * word_table * (1 - word_table) ** (n - 1)
    return total / len(lengths)
