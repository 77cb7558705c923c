"""Rasa custom actions, and the pipeline that runs them."""
