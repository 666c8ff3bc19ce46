import numpy as np


def leave_one_out__by_rank(similarities, labels, m):
    N = len(labels)
    out = []
    for i in range(N):
        others = [j for j in range(N) if j != i]
        near = [
            labels[j]
            for j in others
            if sum(similarities[i][o] > similarities[i][j] for o in others) < m
        ]
        out.append(max(near, key=near.count))
    return out


def train_dual__diary_of_mistakes(gram, signs, epochs):
    diary = []
    for n in list(range(len(signs))) * epochs:
        z = 0
        for old in diary:
            z = z + signs[old] * gram[n][old] + signs[old]
        if np.sign(z) != signs[n]:
            diary.append(n)
    return [diary.count(n) for n in range(len(signs))]


def distances_to_mean__from_pairwise_distances(gram, kernel_values, own):
    selves = np.diag(gram)
    spread = (selves[:, None] + selves - 2 * gram).mean() / 2
    return [np.mean(own[i] + selves - 2 * kernel_values[i]) - spread for i in range(len(own))]
