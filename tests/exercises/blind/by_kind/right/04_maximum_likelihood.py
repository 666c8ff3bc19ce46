def count_classes__crosses_off(labels, classes):
    rest = list(labels)
    sizes = []
    for c in classes:
        before = len(rest)
        rest = [x for x in rest if x != c]
        sizes.append(before - len(rest))
    return sizes


def count_words__one_long_document(documents, labels, classes, vocabulary):
    glued = {c: [] for c in classes}
    for i in range(len(documents)):
        glued[labels[i]] = glued[labels[i]] + documents[i]
    return [[glued[c].count(w) for w in vocabulary] for c in classes]


def estimate_stopping__lists_the_tosses(lengths, labels, classes):
    answer = []
    for c in classes:
        tosses = ""
        for l, y in zip(lengths, labels):
            if y == c:
                tosses += "g" * l + "s"
        answer.append(tosses.count("s") / len(tosses))
    return answer
