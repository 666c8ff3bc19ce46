import numpy as np


def leave_one_out__drops_first_and_max_label(similarities, labels, m):
    """Slip 1: Drops the most similar document, assuming that it is the document itself.
    Faulty:
        order.pop(0)
    Slip 2: Takes the alphabetically last label instead of the commonest.
    Faulty:
        preds.append(max(votes))
    """
    preds = []
    for i in range(len(labels)):
        order = list(np.argsort(-similarities[i]))
        order.pop(0)
        votes = {}
        for j in order[:m]:
            votes[labels[j]] = votes.get(labels[j], 0) + 1
        preds.append(max(votes))
    return preds


def train_dual__no_bias_and_capped(gram, signs, epochs):
    """Slip 1: Leaves the bias out of the score.
    Faulty:
        score = (a * signs) @ gram[n]
    Slip 2: Sets the count to 1 instead of adding 1.
    Faulty:
        a[n] = 1
    """
    a = np.zeros(len(signs), dtype=int)
    for _ in range(epochs):
        for n, t in enumerate(signs):
            score = (a * signs) @ gram[n]
            if t * score <= 0:
                a[n] = 1
    return a


def rbf_table__unsquared_and_width(first, second, gamma):
    """Slip 1: Uses the distance instead of its square.
    Faulty:
        distances = np.linalg.norm(first[:, None] - second[None], axis=2)
    Slip 2: Divides by gamma instead of multiplying.
    Faulty:
        return np.exp(-distances / gamma)
    """
    distances = np.linalg.norm(first[:, None] - second[None], axis=2)
    return np.exp(-distances / gamma)
