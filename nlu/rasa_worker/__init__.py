"""What runs inside Rasa's private environment, where this package is imported as `rasa_worker`.

The rest of `nlu` is not importable there, so imports between these modules are relative.
"""
