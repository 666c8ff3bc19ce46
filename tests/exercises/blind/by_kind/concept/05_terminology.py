import numpy as np


def bayes_quantities__joint_as_likelihood(joint, observed):
    """Reports the observed column of the joint as the likelihood, without dividing by the
    prior.
    Faulty:
        likelihood = column.copy()
    """
    prior = joint.sum(axis=1)
    column = joint[:, observed]
    likelihood = column.copy()
    evidence = column.sum()
    return prior, likelihood, evidence, column / evidence


def belief_path__prior_probability_as_odds(prior_positive, ratios):
    """Uses the prior probability as if it were the prior odds when applying the ratios.
    Faulty:
        start = prior_positive
    """
    start = prior_positive
    odds = start * np.cumprod(ratios)
    return np.concatenate([[prior_positive], odds / (1 + odds)])


def estimate_presence__adds_vocabulary_size(counts, targets, n_classes):
    """Smooths as in the multinomial model, adding V to the denominator although a coin has two
    outcomes.
    Faulty:
        return (present + 1) / (members.sum(axis=0)[:, None] + counts.shape[1])
    """
    members = np.eye(n_classes)[targets]
    present = members.T @ (counts > 0)
    return (present + 1) / (members.sum(axis=0)[:, None] + counts.shape[1])


def implied_presence__mean_length(word_table, lengths):
    """Plugs in the mean length instead of averaging the probability over the lengths.
    Faulty:
        absent = (1 - word_table) ** lengths.mean()
    """
    absent = (1 - word_table) ** lengths.mean()
    return 1 - absent
