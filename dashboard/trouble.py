"""Any error as a sentence that a volunteer can act on."""

import logging

from pipeline.refusal import Refusal
from pipeline.text import phrases
from pipeline.wording import say


def explain(error: Exception, language: str) -> str:
    if isinstance(error, Refusal):
        return phrases.refusal(error, language)
    if isinstance(error, OSError):
        return say("server.disk", language, cause=error.strerror)
    logging.getLogger(__name__).error("A fault in Scoresheet", exc_info=error)
    return say("server.fault", language)
