def count_pairs__equals_plus(contexts, labels):
    """Types =+ for +=, so every count stays at 1.
    Faulty:
        d[key] =+ 1
    """
    d = {}
    for i in range(len(contexts)):
        key = (contexts[i], labels[i])
        if key in d:
            d[key] = +1
        else:
            d[key] = 1
    return d


def estimate_row__sum_changes_midway(pair_counts, context, classes):
    """Recomputes the sum while dividing the list in place, so later entries use a changed
    total.
    Faulty:
        nums[i] = nums[i] / sum(nums)
    """
    nums = []
    for c in classes:
        if (context, c) in pair_counts:
            nums.append(pair_counts[(context, c)])
        else:
            nums.append(0)
    tot = sum(nums)
    if tot == 0:
        return None
    for i in range(len(nums)):
        nums[i] = nums[i] / sum(nums)
    return nums


def free_table_parameters__caret_power(n_words, n_classes, max_length):
    """Writes ^ (exclusive or) for a power.
    Faulty:
        howmany = n_words ^ l
    """
    docs = 0
    for l in range(0, max_length + 1):
        howmany = n_words ^ l
        docs = docs + howmany
    answer = docs * (n_classes - 1)
    return answer


def table_coverage__no_break(train, held_out):
    """A `break` is missing after the count goes up, so a document counts once for each
    training copy of it.
    Missing line:
        break
    """
    found = 0
    for doc in held_out:
        for doc2 in train:
            if doc == doc2:
                found = found + 1
    return found / len(held_out)
