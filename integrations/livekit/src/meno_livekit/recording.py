"""Records a room with LiveKit's Egress, into Meno's own store."""

import logging
import uuid
from collections.abc import Mapping
from typing import Any

from livekit import api

from .client import Client, MenoError

logger = logging.getLogger(__name__)


class Recorder:
    def __init__(self, livekit: api.LiveKitAPI, client: Client, room: str, prefix: str, s3: Mapping[str, Any]) -> None:
        self._egress = livekit.egress
        self._client = client
        self._room = room
        self._prefix = prefix
        # Without it, the file goes where the Egress service is configured to put it.
        self._s3 = api.S3Upload(**s3) if s3 else None
        self._started = False

    async def start(self) -> None:
        """Call it only once the learner has been told. If it fails the lesson goes on, and a later call retries."""
        if self._started:
            return
        self._started = True
        try:
            await self._link(*(await self._running() or await self._begin()))
        except Exception as error:
            self._started = False
            logger.error("room %s is not being recorded: %r", self._room, error)

    async def _running(self) -> tuple[str, str] | None:
        """The id and the file of an Egress that an earlier job left running."""
        active = await self._egress.list_egress(api.ListEgressRequest(room_name=self._room, active=True))
        for egress in active.items:
            for output in egress.room_composite.file_outputs:
                if output.filepath.startswith(self._prefix) and egress.status != api.EgressStatus.EGRESS_ENDING:
                    return egress.egress_id, output.filepath.removeprefix(self._prefix)
        return None

    async def _begin(self) -> tuple[str, str]:
        name = f"room-{uuid.uuid4().hex}.ogg"
        output = api.EncodedFileOutput(
            file_type=api.EncodedFileType.OGG, filepath=self._prefix + name, disable_manifest=True, s3=self._s3
        )
        request = api.RoomCompositeEgressRequest(room_name=self._room, audio_only=True, file_outputs=[output])
        return (await self._egress.start_room_composite_egress(request)).egress_id, name

    async def _link(self, egress_id: str, name: str) -> None:
        try:
            await self._client.link_recording(egress_id, name)
        except MenoError:
            # Nobody could review a recording that no event links to.
            await self._egress.stop_egress(api.StopEgressRequest(egress_id=egress_id))
            raise
