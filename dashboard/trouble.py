"""Any error as a sentence that a volunteer can act on."""

from pipeline.refusal import Refusal
from pipeline.usecases import words
from pipeline.wording import say


def explain(error: Exception, language: str) -> str:
    if isinstance(error, Refusal):
        return words.refusal(error, language)
    if isinstance(error, OSError):
        return say("server.disk", language, cause=error.strerror)
    return say("server.fault", language)
