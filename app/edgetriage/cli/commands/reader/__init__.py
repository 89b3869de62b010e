"""Index the docs for the optional language model, and score a model through files."""
