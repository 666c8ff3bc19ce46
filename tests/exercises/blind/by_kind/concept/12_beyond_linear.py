import numpy as np


def dual_scores__bias_from_distinct(kernel_values, updates, signs):
    """Lets each document that caused updates move the bias once, however many updates it
    caused.
    Faulty:
        bias = signs[updates > 0].sum()
    """
    bias = signs[updates > 0].sum()
    return kernel_values @ (updates * signs) + bias


def distances_to_mean__mean_of_norms(gram, kernel_values, own):
    """Takes the squared length of the mean to be the mean of the squared lengths.
    Faulty:
        centre = np.diag(gram).mean()
    """
    centre = np.diag(gram).mean()
    return own - 2 * kernel_values.mean(axis=1) + centre
