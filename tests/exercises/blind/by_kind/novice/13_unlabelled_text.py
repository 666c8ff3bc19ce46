import numpy as np


def e_step__minus_one_is_true(log_joint, targets):
    """Tests the target for truth, so class 0 is treated as unlabelled and -1 as the last
    class.
    Faulty:
        if targets[i]:
    """
    R = []
    for i in range(len(targets)):
        row = [0.0] * len(log_joint[i])
        if targets[i]:
            row[targets[i]] = 1.0
        else:
            m = max(log_joint[i])
            tot = sum(np.exp(log_joint[i] - m))
            for k in range(len(row)):
                row[k] = np.exp(log_joint[i][k] - m) / tot
        R.append(row)
    return R
