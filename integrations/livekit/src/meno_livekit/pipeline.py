"""Sets LiveKit's pipeline up so that only a finished turn reaches Meno, and no audio goes where it was not sent."""

import logging
import sys
from typing import Any, Literal

from livekit import local_inference
from livekit.agents import NOT_GIVEN, AgentSession, APIConnectOptions, inference, llm, stt, tts
from livekit.agents.voice.agent_session import SessionConnectOptions

from .privacy import hide_learners_words
from .settings import Settings

logger = logging.getLogger(__name__)
# A shorter pause would cut sentences into pieces, which a recogniser hears less well.
PAUSE_SECONDS = 0.5
# How long a learner who sounds unfinished may think, and the wait where nothing can tell how they sound.
UNFINISHED_SECONDS = 3.0
PLAIN_WAIT_SECONDS = 1.2


class _Meno(llm.LLM[Any]):
    """LiveKit replies only if it has a language model. MenoAgent.llm_node stands in for this one."""

    def chat(self, **_: Any) -> llm.LLMStream:
        raise NotImplementedError("Meno decides every reply")


def turn_detection(settings: Settings) -> inference.TurnDetector | Literal["vad"]:
    if not settings.ends_turns_by_meaning:
        return "vad"
    try:
        local_inference.init_eot()
        # Without a version, LiveKit may choose its hosted model.
        return inference.TurnDetector(version="v1-mini")
    except Exception as error:
        logger.warning("LiveKit's turn detector could not be loaded, so a pause ends each turn: %r", error)
        return "vad"


def new_session(
    settings: Settings, recognizer: stt.STT[Any] | None = None, synthesizer: tts.TTS[Any] | None = None
) -> AgentSession[None]:
    hide_learners_words()
    detection = turn_detection(settings) if recognizer else "vad"
    return AgentSession(
        stt=recognizer or NOT_GIVEN,
        vad=inference.VAD(min_silence_duration=PAUSE_SECONDS),
        llm=_Meno(),
        tts=synthesizer or NOT_GIVEN,
        turn_handling={
            "turn_detection": detection,
            "endpointing": {
                "min_delay": PLAIN_WAIT_SECONDS if detection == "vad" else PAUSE_SECONDS,
                "max_delay": UNFINISHED_SECONDS,
            },
            # The other mode is a hosted service. The timeout leaves a slow recogniser time to find words.
            "interruption": {"mode": "vad", "false_interruption_timeout": 4.0},
            # It would submit unfinished speech as a turn.
            "preemptive_generation": {"enabled": False},
        },
        # It would drop the learner's first three seconds.
        aec_warmup_duration=None,
        # Reply.spoken is already plain words.
        tts_text_transforms=None,
        # It tells how much of an interrupted reply was heard.
        use_tts_aligned_transcript=True,
        user_away_timeout=None,
        transcription_timeout=5.0,
        conn_options=SessionConnectOptions(
            tts_conn_options=APIConnectOptions(max_retry=1, retry_interval=0.2, timeout=15),
            # With speech down, the learner can still read and type.
            max_unrecoverable_errors=sys.maxsize,
        ),
    )
