"""Measuring a classifier on documents that it has not seen."""

from .calibration import (
    Reliability,
    apply_temperature,
    calibration_error,
    fit_temperature,
    reliability_table,
)
from .comparison import Comparison, paired_bootstrap
from .cross_validation import CrossValidation, cross_validate
from .learning_curves import LearningCurves, learning_curve
from .metrics import (
    ClassScores,
    accuracy,
    bootstrap_interval,
    confusion_matrix,
    log_loss,
    macro_f1,
    precision_recall_f1,
)
from .roc import RocCurve, roc_auc, roc_curve
from .splits import k_folds, split_indices
from .tuning import Tuning, tune, tuning_table

__all__ = [
    "ClassScores",
    "Comparison",
    "CrossValidation",
    "LearningCurves",
    "Reliability",
    "RocCurve",
    "Tuning",
    "accuracy",
    "apply_temperature",
    "bootstrap_interval",
    "calibration_error",
    "confusion_matrix",
    "cross_validate",
    "fit_temperature",
    "k_folds",
    "learning_curve",
    "log_loss",
    "macro_f1",
    "paired_bootstrap",
    "precision_recall_f1",
    "reliability_table",
    "roc_auc",
    "roc_curve",
    "split_indices",
    "tune",
    "tuning_table",
]
