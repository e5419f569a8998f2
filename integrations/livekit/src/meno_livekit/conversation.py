"""What to say next. Every reply is Meno's, apart from the notices for when Meno gives none."""

import asyncio
import contextlib
import time
from collections import deque
from collections.abc import Coroutine, Sequence
from dataclasses import dataclass
from typing import Any

from grpc import StatusCode

from meno.v1 import session_pb2
from meno.v1.session_pb2 import MODE_PROCTOR, STATUS_ACTIVE, Move, Reply, Session, Speech

from .client import Client, MenoError


@dataclass(frozen=True)
class Line:
    """Something for the agent to say."""

    spoken: str
    # The same, to be read.
    text: str
    # Absent from a notice.
    session: Session | None = None
    # Empty unless it is one of Meno's replies.
    moves: Sequence[Move.ValueType] = ()
    is_last: bool = False


def _notice(words: str, *, is_last: bool = False) -> Line:
    return Line(words, words, is_last=is_last)


UNREACHABLE = _notice("Sorry, I am having trouble with my connection. Please wait a moment, and then say that again.")
REFUSED = _notice("Sorry, I could not take that in. Please say it again in fewer words.")
ENDED = _notice("This session has ended. Goodbye.", is_last=True)
LOCKED_OUT = _notice("Sorry, I cannot carry on with this call. Please join again from your lesson.", is_last=True)
NOTICES = {
    StatusCode.INVALID_ARGUMENT: REFUSED,
    StatusCode.FAILED_PRECONDITION: ENDED,
    StatusCode.UNAUTHENTICATED: LOCKED_OUT,
    StatusCode.PERMISSION_DENIED: LOCKED_OUT,
    StatusCode.NOT_FOUND: LOCKED_OUT,
}
# Replies that mean nothing to a learner who has just come back, and who gets the open question in their place.
OF_THE_MOMENT = {
    session_pb2.MOVE_WAIT,
    session_pb2.MOVE_OFFER_REPHRASE,
    session_pb2.MOVE_ASK_AGAIN,
    session_pb2.MOVE_PAUSE,
}


class Conversation:
    """Calls Meno in the order in which things happened. It stores nothing that a new job would need."""

    def __init__(self, client: Client) -> None:
        self._client = client
        self._order = asyncio.Lock()
        # The session as it came with the newest reply.
        self._session: Session | None = None
        # When the learner began to hear each recent reply, and its sequence.
        self._heard: deque[tuple[float, int]] = deque(maxlen=8)
        # The newest line, until the learner has heard some of it or Meno has been told that they have not.
        self._unsaid: Line | None = None
        # Whether a call has failed in a way that leaves it unknown what Meno stored.
        self._in_doubt = False

    def began(self, line: Line) -> None:
        """Notes that the learner has started to hear or read a line."""
        if line is self._unsaid:
            self._unsaid = None
        if line.session:
            self._heard.append((time.time(), line.session.sequence))

    async def last_line(self) -> Line:
        """Meno's newest reply. Asking for it changes nothing."""
        async with self._order:
            return await self._catch_up()

    def answer(self, said: str | Speech, began_at: float) -> Coroutine[Any, Any, Line]:
        """Takes a turn. Which reply it answers is settled now, and not once earlier calls have ended."""
        return self._answer(said, self._sequence_answered(began_at))

    async def silence(self, seconds: float) -> Line | None:
        async with self._order:
            if self._in_doubt or not self._session:
                line = await self._catch_up()
                return None if line is UNREACHABLE else line
            try:
                response = await self._client.report_silence(self._session.sequence, seconds)
            except MenoError as error:
                return NOTICES.get(error.code)
            if response.HasField("reply"):
                return self._line(response.session, response.reply)
            return None if response.session.status == STATUS_ACTIVE else ENDED

    async def interrupted(self, line: Line, heard: str, seconds: float) -> None:
        async with self._order:
            await self._report_interruption(line, heard, seconds)

    async def _report_interruption(self, line: Line, heard: str, seconds: float) -> None:
        if line is self._unsaid:
            self._unsaid = None
        if line.session and line.moves:
            # The client has logged it, and the turn that follows matters more.
            with contextlib.suppress(MenoError):
                await self._client.report_interruption(line.session.sequence, heard, seconds)

    def _sequence_answered(self, began_at: float) -> int | None:
        if not self._session:
            return None
        # In an exam, more words are more evidence. Elsewhere "Seven. Seven!" must not miss the next problem.
        if self._session.mode == MODE_PROCTOR or not self._heard:
            return self._session.sequence
        return next((sequence for at, sequence in reversed(self._heard) if at <= began_at), self._heard[0][1])

    async def _answer(self, said: str | Speech, sequence: int | None) -> Line:
        async with self._order:
            if self._unsaid:
                await self._report_interruption(self._unsaid, "", 0)
            try:
                # Before any reply is known, nothing can be an answer. Sequence 1 is stale if anything has been said.
                response = await self._client.submit(said, sequence or 1)
            except MenoError as error:
                # The session has moved on without the learner hearing of it: they need the reply, not another turn.
                return await self._catch_up() if error.code == StatusCode.ABORTED else self._failed(error)
            return self._line(response.session, response.reply)

    async def _catch_up(self) -> Line:
        try:
            session, reply = await self._client.last_reply()
        except MenoError as error:
            return self._failed(error)
        if session.HasField("prompt") and OF_THE_MOMENT.issuperset(reply.moves):
            reply = Reply(spoken=session.prompt.spoken, text=session.prompt.text)
        return self._line(session, reply)

    def _line(self, session: Session, reply: Reply) -> Line:
        self._session, self._in_doubt = session, False
        self._unsaid = Line(reply.spoken, reply.text, session, reply.moves, is_last=session.status != STATUS_ACTIVE)
        return self._unsaid

    def _failed(self, error: MenoError) -> Line:
        self._in_doubt |= error.code not in NOTICES
        return NOTICES.get(error.code, UNREACHABLE)
