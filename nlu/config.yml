recipe: default.v1
assistant_id: askedbefore
language: en

pipeline:
  - name: rasa_worker.featurizers.MessageFeaturizer
    vector_scale: 2
  - name: rasa_worker.featurizers.QuestionFeaturizer
    vector_scale: 1.5
  - name: rasa_worker.classifiers.ActClassifier
    C: 8
    wordless: 0.2
  - name: rasa_worker.classifiers.QuestionClassifier
    label: type
    C: 1
  - name: rasa_worker.classifiers.QuestionClassifier
    label: form
    C: 1

# Turns are single, so there is no dialogue to manage.
policies: []
