import math


def noisy_e_step__only_possible_classes(log_joint, reported, noise):
    table = []
    for row, said in zip(log_joint, reported):
        logs = {k: row[k] + math.log(noise[k][said]) for k in range(len(row)) if noise[k][said] > 0}
        top = max(logs.values())
        raw = [math.exp(logs[k] - top) if k in logs else 0.0 for k in range(len(row))]
        table.append([r / sum(raw) for r in raw])
    return table
