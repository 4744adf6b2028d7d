from contextlib import contextmanager

import pytest

from pipeline.refusal import Refusal
from pipeline.text import phrases
from pipeline.wording import LANGUAGES


@pytest.fixture
def refused():
    """Like `pytest.raises` for one refusal, which must also have its words in every language."""

    @contextmanager
    def expecting(key):
        with pytest.raises(Refusal) as caught:
            yield
        assert caught.value.key == key
        assert all(phrases.refusal(caught.value, language) for language in LANGUAGES)

    return expecting
