version: "3.1"

intents:
  - question
  - answer
  - thanks
  - did_not_help
  - social_question
  - other
