recipe: default.v1
assistant_id: askedbefore
language: en

pipeline:
  - name: rasa_worker.featurizers.VectorFeaturizer
    alias: vector
    training_vectors: vectors.json
  - name: rasa_worker.featurizers.CueFeaturizer
    alias: message
  - name: rasa_worker.featurizers.CueFeaturizer
    alias: question
  - name: rasa_worker.classifier.LinearClassifier
    label: intent
    cues: message
    C: 3
    vector_scale: 1.5
  - name: rasa_worker.classifier.LinearClassifier
    label: type
    cues: question
    C: 30
    vector_scale: 1.5
  - name: rasa_worker.classifier.LinearClassifier
    label: form
    cues: question
    C: 10
    vector_scale: 1

# Turns are single, so there is no dialogue to manage.
policies: []
