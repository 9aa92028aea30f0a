import pytest

from tinyw2v import convert_one_hot, create_contexts_target, preprocess


@pytest.fixture
def toy():
    """The running example: its words, one-hot contexts and one-hot targets."""
    corpus, word_to_id, _ = preprocess("You say goodbye and I say hello.")
    contexts, target = create_contexts_target(corpus)
    return list(word_to_id), convert_one_hot(contexts, 7), convert_one_hot(target, 7)
