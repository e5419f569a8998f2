"""Keeps learners' words and tokens out of the logs."""

import logging


def _drop_personal_fields(record: logging.LogRecord) -> bool:
    # A job holds the learner's token.
    for name in [name for name in vars(record) if name == "job" or "pii" in name.split(".")]:
        delattr(record, name)
    return True


def hide_learners_words() -> None:
    """LiveKit logs transcripts in fields named `lk.pii.*`, some as warnings. Call this once plugins are imported."""
    for name in list(logging.root.manager.loggerDict):
        if name.split(".")[0] == "livekit":
            logging.getLogger(name).addFilter(_drop_personal_fields)
    # At the level DEBUG it logs each request's body.
    logging.getLogger("openai").setLevel(logging.WARNING)
