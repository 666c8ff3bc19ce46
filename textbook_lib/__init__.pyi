from .classifier import TextClassifier as TextClassifier
from .corpora import Corpus as Corpus, load_corpus as load_corpus, read_corpus as read_corpus
from .explanation import explain as explain
from .features import BagOfWords as BagOfWords, TfIdf as TfIdf
from .models.bernoulli import BernoulliNaiveBayes as BernoulliNaiveBayes
from .models.kernel_perceptron import KernelPerceptron as KernelPerceptron
from .models.logistic import LogisticRegression as LogisticRegression
from .models.naive_bayes import NaiveBayes as NaiveBayes
from .models.neighbors import NearestNeighbors as NearestNeighbors
from .models.network import NeuralNetwork as NeuralNetwork
from .models.perceptron import Perceptron as Perceptron
from .models.semi_supervised import SemiSupervisedNaiveBayes as SemiSupervisedNaiveBayes
from .models.svm import LinearSVM as LinearSVM
from .models.tabular import TabularCPD as TabularCPD
from .probability import Categorical as Categorical
from .text import tokenize as tokenize
