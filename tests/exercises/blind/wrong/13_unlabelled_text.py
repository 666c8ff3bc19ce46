import numpy as np


def lse(table):
    return np.logaddexp.reduce(table, axis=-1)


def posterior(table):
    return np.exp(table - lse(table)[..., None])


def e_step__class_zero_unlabelled(log_joint, targets):
    """Tests target > 0, so documents of class 0 are treated as unlabelled."""
    r = posterior(log_joint)
    for n, y in enumerate(targets):
        if y > 0:
            r[n] = 0
            r[n, y] = 1
    return r


def e_step__rivals_not_cleared(log_joint, targets):
    """Sets the labelled class to 1 without clearing the other classes."""
    r = posterior(log_joint)
    known = np.where(targets != -1)[0]
    r[known, targets[known]] = 1
    return r


def e_step__hard_guess(log_joint, targets):
    """Gives each unlabelled document wholly to its best class."""
    return np.eye(log_joint.shape[1])[np.where(targets == -1, log_joint.argmax(axis=1), targets)]


def m_step__prior_from_tokens(counts, responsibilities, alpha):
    """Estimates the prior from expected tokens rather than expected documents."""
    c = responsibilities.T @ counts
    return c.sum(axis=1) / c.sum(), (c + alpha) / (c + alpha).sum(axis=1, keepdims=True)


def m_step__alpha_times_classes(counts, responsibilities, alpha):
    """Adds K alpha rather than V alpha to the denominator."""
    c = responsibilities.T @ counts
    return responsibilities.mean(axis=0), [(row + alpha) / (sum(row) + alpha * len(c)) for row in c]


def m_step__smooths_each_document(counts, responsibilities, alpha):
    """Adds alpha to every document's counts before weighting them."""
    c = responsibilities.T @ (counts + alpha)
    return responsibilities.sum(axis=0) / len(counts), c / c.sum(axis=1)[:, None]


def em_objective__expected_log_joint(counts, targets, prior, word_table, alpha):
    """Uses unlabelled documents' expected log joint rather than their log marginal."""
    total = alpha * np.log(word_table).sum()
    for c, y in zip(counts, targets):
        joint = np.log(prior) + np.log(word_table) @ c
        total += joint[y] if y >= 0 else posterior(joint) @ joint
    return total


def em_objective__conditional_labels(counts, targets, prior, word_table, alpha):
    """Scores labelled documents by log P(y | x) rather than the log joint."""
    joint = counts @ np.log(word_table).T + np.log(prior)
    known = targets >= 0
    labelled = (joint[known, targets[known]] - lse(joint[known])).sum()
    return labelled + lse(joint[~known]).sum() + alpha * np.log(word_table).sum()


def em_objective__underflow(counts, targets, prior, word_table, alpha):
    """Multiplies raw probabilities, which underflow for long documents."""
    total = 0
    for c, y in zip(counts, targets):
        p = prior * np.prod(word_table**c, axis=1)
        total += np.log(p.sum() if y == -1 else p[y])
    return total + alpha * np.sum(np.log(word_table))


def learn_prior__forgets_labelled(likelihoods, labelled, rounds):
    """Uses the labelled documents only to start, and leaves them out of the M step."""
    prior = labelled / labelled.sum()
    for _ in range(rounds):
        joint = likelihoods * prior
        prior = (joint / joint.sum(axis=1, keepdims=True)).mean(axis=0)
    return prior


def learn_prior__weights_after_normalising(likelihoods, labelled, rounds):
    """Multiplies by the prior after normalising, so a document's shares do not sum to 1."""
    prior = labelled / labelled.sum()
    for _ in range(rounds):
        shares = prior * likelihoods / likelihoods.sum(axis=1, keepdims=True)
        sizes = labelled + shares.sum(axis=0)
        prior = sizes / sizes.sum()
    return prior


def learn_prior__compounds_priors(likelihoods, labelled, rounds):
    """Overwrites the likelihoods with the joint, so every round's prior piles up in them."""
    prior = labelled / labelled.sum()
    for _ in range(rounds):
        likelihoods = likelihoods * prior
        sizes = labelled + sum(row / row.sum() for row in likelihoods)
        prior = sizes / sizes.sum()
    return prior


def noisy_e_step__row_of_noise(log_joint, reported, noise):
    """Reads the reported label's row of the noise table rather than its column."""
    with np.errstate(divide="ignore"):
        return posterior(log_joint + np.log(noise[reported]))


def noisy_e_step__probability_added_to_log(log_joint, reported, noise):
    """Adds the noise probabilities to the log joint without taking their log."""
    return [posterior(row + noise[:, j]) for row, j in zip(log_joint, reported)]


def noisy_e_step__normalises_text_first(log_joint, reported, noise):
    """Leaves log space before applying the noise: 0 / 0 if the text's favourite is ruled out."""
    r = posterior(log_joint) * noise[:, reported].T
    return r / r.sum(axis=1, keepdims=True)


def e_step__label_does_not_clear_row(log_joint, targets):
    """Sets a labelled document's own class to 1 but leaves its other shares in place."""
    r = np.exp(log_joint - np.logaddexp.reduce(log_joint, axis=1, keepdims=True))
    for n, k in enumerate(targets):
        if k != -1:
            r[n, k] = 1
    return r


def e_step__any_labels_by_index(log_joint, targets):
    """Tests np.any on the labelled row numbers, so misses a lone label in the first row."""
    r = np.exp(log_joint - log_joint.max(axis=1)[:, None])
    r /= r.sum(axis=1)[:, None]
    known = np.where(targets >= 0)[0]
    if known.any():
        r[known] = np.eye(r.shape[1])[targets[known]]
    return r


def m_step__prior_from_tokens_too(counts, responsibilities, alpha):
    """Estimates the prior from each class's share of tokens, not of documents."""
    expected = responsibilities.T @ counts
    table = expected + alpha
    return expected.sum(axis=1) / expected.sum(), table / table.sum(axis=1, keepdims=True)


def m_step__smooths_each_document_too(counts, responsibilities, alpha):
    """Adds alpha to every document's counts before sharing them out."""
    table = responsibilities.T @ (counts + alpha)
    return responsibilities.mean(axis=0), table / table.sum(axis=1)[:, None]


def em_objective__expected_log_joint_too(counts, targets, prior, word_table, alpha):
    """Uses an unlabelled document's expected log joint in place of its log marginal."""
    joint = counts @ np.log(word_table).T + np.log(prior)
    total = alpha * np.log(word_table).sum()
    for row, y in zip(joint, targets):
        total += row[y] if y >= 0 else np.exp(row - np.logaddexp.reduce(row)) @ row
    return total


def em_objective__mixture_per_word(counts, targets, prior, word_table, alpha):
    """Mixes the classes word by word for unlabelled documents, not once per document."""
    total = alpha * np.sum(np.log(word_table))
    for c, y in zip(counts, targets):
        if y == -1:
            total += c @ np.log(prior @ word_table)
        else:
            total += np.log(prior[y]) + c @ np.log(word_table[y])
    return total


def learn_prior__labelled_only_at_start(likelihoods, labelled, rounds):
    """Uses the labelled documents for the first prior and leaves them out of the M step."""
    prior = labelled / labelled.sum()
    for _ in range(rounds):
        joint = likelihoods * prior
        prior = (joint / joint.sum(axis=1, keepdims=True)).mean(axis=0)
    return prior


def learn_prior__epsilon_in_denominator(likelihoods, labelled, rounds):
    """Adds 1e-12 to each row's total, which wipes out documents with tiny likelihoods."""
    prior = labelled / labelled.sum()
    for _ in range(rounds):
        joint = likelihoods * prior
        sizes = labelled + (joint / (joint.sum(axis=1, keepdims=True) + 1e-12)).sum(axis=0)
        prior = sizes / sizes.sum()
    return prior


def noisy_e_step__noise_after_softmax(log_joint, reported, noise):
    """Applies the noise after exponentiating, so gives NaN if a far leader is ruled out."""
    p = np.exp(log_joint - log_joint.max(axis=1, keepdims=True)) * noise[:, reported].T
    return p / p.sum(axis=1, keepdims=True)


def noisy_e_step__row_of_noise_too(log_joint, reported, noise):
    """Reads the reported label's row of the noise table instead of its column."""
    table = []
    for row, j in zip(log_joint, reported):
        z = row + np.log(noise[j])
        table.append(np.exp(z - np.logaddexp.reduce(z)))
    return table
