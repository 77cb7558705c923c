"""Train on the Rasa project in the current folder."""

from rasa.model_training import train_nlu


def main(name: str, output: str) -> None:
    train_nlu("config.yml", "data", output, fixed_model_name=name, domain="domain.yml")
