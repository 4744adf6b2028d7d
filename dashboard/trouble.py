"""Any error as a sentence that a volunteer can act on."""

import logging

from pipeline.refusal import Refusal, cause_of
from pipeline.text import phrases
from pipeline.wording import say


def explain(error: Exception, language: str) -> str:
    if isinstance(error, Refusal):
        return phrases.refusal(error, language)
    if isinstance(error, OSError):
        return phrases.refusal(Refusal("server.disk", cause=cause_of(error)), language)
    logging.getLogger(__name__).error("A fault in Scoresheet", exc_info=error)
    return say("server.fault", language)
