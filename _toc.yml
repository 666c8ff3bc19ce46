# Each exercise set's page is added under the chapter of the same name.
format: jb-book
root: book/index
parts:
  - caption: Start here
    chapters:
      - file: book/how_to_use
      - file: book/progress
  - caption: "Part I: The generative model"
    numbered: 2
    chapters:
      - file: book/01_task
      - file: book/02_tabular_cpds
      - file: book/03_naive_bayes
      - file: book/04_maximum_likelihood
      - file: book/05_terminology
      - file: book/06_text_analysis
      - file: book/07_smoothing
  - caption: "Part II: The discriminative contrast and beyond"
    numbered: 2
    chapters:
      - file: book/08_logistic_regression
      - file: book/09_optimisation
      - file: book/10_softmax
      - file: book/11_generative_discriminative
      - file: book/12_beyond_linear
      - file: book/13_unlabelled_text
  - caption: "Part III: Case studies"
    numbered: 1
    chapters:
      - file: book/case_studies/sentiment
      - file: book/case_studies/spam
      - file: book/case_studies/routing
      - file: book/case_studies/federalist
      - file: book/case_studies/wang_manning
      - file: book/case_studies/pretrained
      - file: book/case_studies/really_learn
      - file: book/case_studies/own_data
  - caption: Appendices
    numbered: 1
    chapters:
      - file: book/appendices/probability
      - file: book/appendices/evaluation
      - file: book/appendices/notation
      - file: book/appendices/equations
      - file: book/appendices/departures
      - file: book/appendices/data
      - file: book/appendices/api
      - file: book/appendices/bibliography
