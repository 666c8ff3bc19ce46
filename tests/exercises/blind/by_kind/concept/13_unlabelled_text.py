import numpy as np


def m_step__prior_from_tokens(counts, responsibilities, alpha):
    """Estimates the prior from the expected numbers of tokens instead of documents.
    Faulty:
        sizes = expected.sum(axis=1)
    """
    expected = responsibilities.T @ counts
    sizes = expected.sum(axis=1)
    smoothed = expected + alpha
    return sizes / sizes.sum(), smoothed / smoothed.sum(axis=1, keepdims=True)


def em_objective__expected_log_joint(counts, targets, prior, word_table, alpha):
    """Scores an unlabelled document by its expected log joint under the posterior, instead of
    its log marginal.
    Faulty:
        unlabelled = np.sum(np.exp(hidden - marginal[:, None]) * hidden)
    """
    joint = counts @ np.log(word_table).T + np.log(prior)
    known = targets >= 0
    hidden = joint[~known]
    marginal = np.logaddexp.reduce(hidden, axis=1)
    unlabelled = np.sum(np.exp(hidden - marginal[:, None]) * hidden)
    return joint[known, targets[known]].sum() + unlabelled + alpha * np.log(word_table).sum()


def noisy_e_step__reversed_conditional(log_joint, reported, noise):
    """Uses the reported label's row of the noise table, confusing P(report given class) with
    P(class given report).
    Faulty:
        scores = log_joint + np.log(noise[reported])
    """
    with np.errstate(divide="ignore"):
        scores = log_joint + np.log(noise[reported])
    shares = np.exp(scores - scores.max(axis=1, keepdims=True))
    return shares / shares.sum(axis=1, keepdims=True)
