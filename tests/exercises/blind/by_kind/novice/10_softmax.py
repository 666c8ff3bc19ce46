import math


def classify_by_score__list_not_cleared(features, weights, biases, classes):
    """The line `sc = []` is missing at the top of the loop over documents, so old scores stay
    in the list.
    Missing line:
        sc = []
    """
    out = []
    sc = []
    for doc in features:
        for k in range(len(classes)):
            sc.append(sum(doc * weights[k]) + biases[k])
        out.append(classes[sc.index(max(sc))])
    return out


def softmax__rounds_result(scores):
    """Rounds the probabilities to three places to look like the example.
    Faulty:
        probs.append(round(e / sum(es), 3))
    """
    result = []
    for row in scores:
        biggest = max(row)
        es = []
        for s in row:
            es.append(math.exp(s - biggest))
        probs = []
        for e in es:
            probs.append(round(e / sum(es), 3))
        result.append(probs)
    return result


def cross_entropies__reused_loop_name(scores, targets):
    """The inner loop reuses the name i, so the target of the wrong document is looked up.
    Faulty:
        for i in range(len(row)):
            s = s + math.exp(row[i] - m)
    """
    losses = []
    for i in range(len(scores)):
        row = scores[i]
        m = max(row)
        s = 0
        for i in range(len(row)):
            s = s + math.exp(row[i] - m)
        losses.append(m + math.log(s) - row[targets[i]])
    return losses
