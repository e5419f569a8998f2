-- A stream's head. Every append must move it from the sequence that it expects.
CREATE TABLE streams (
    tenant    TEXT    NOT NULL,
    source    TEXT    NOT NULL,
    stream_id TEXT    NOT NULL,
    -- 0 if it has been guarded, and has no events yet.
    sequence  INTEGER NOT NULL,
    -- Its newest event's.
    mark      INTEGER NOT NULL DEFAULT 0,
    erased    BOOLEAN NOT NULL DEFAULT FALSE,
    PRIMARY KEY (tenant, stream_id, source)
) WITHOUT ROWID;

CREATE TABLE events (
    tenant    TEXT    NOT NULL,
    source    TEXT    NOT NULL,
    stream_id TEXT    NOT NULL,
    sequence  INTEGER NOT NULL,
    -- Orders the tenant's feed. It never falls within a stream.
    mark      INTEGER NOT NULL,
    -- The body's name, so that a relay can address a body that it does not know.
    kind      TEXT    NOT NULL,
    -- An encoded meno.v1.Event.
    encoded   BLOB    NOT NULL,
    PRIMARY KEY (tenant, stream_id, source, sequence)
);
CREATE INDEX events_feed ON events (tenant, mark);

-- What each request did. Callers' own ids are bytes, since they may hold NUL.
CREATE TABLE receipts (
    tenant      TEXT    NOT NULL,
    owner       BLOB    NOT NULL,
    request_id  BLOB    NOT NULL,
    fingerprint BLOB    NOT NULL,
    stream_id   TEXT    NOT NULL,
    sequence    INTEGER NOT NULL,
    PRIMARY KEY (tenant, owner, request_id)
) WITHOUT ROWID;
CREATE INDEX receipts_by_stream ON receipts (tenant, stream_id);

-- The events that the bus has not yet acknowledged.
CREATE TABLE outbox (
    position     INTEGER PRIMARY KEY AUTOINCREMENT,
    tenant       TEXT    NOT NULL,
    source       TEXT    NOT NULL,
    stream_id    TEXT    NOT NULL,
    sequence     INTEGER NOT NULL,
    queued_at_ms INTEGER NOT NULL DEFAULT (CAST(unixepoch('subsec') * 1000 AS INTEGER))
);

-- Erased streams, and when the bus is next searched for events of theirs that arrived late.
CREATE TABLE scrubs (
    tenant    TEXT    NOT NULL,
    stream_id TEXT    NOT NULL,
    due_at_ms INTEGER NOT NULL,
    wait_ms   INTEGER NOT NULL,
    PRIMARY KEY (tenant, stream_id)
) WITHOUT ROWID;
CREATE INDEX scrubs_due ON scrubs (due_at_ms);

-- One row: the lease of the relay that is draining the outbox.
CREATE TABLE relay (
    holder        TEXT    NOT NULL,
    expires_at_ms INTEGER NOT NULL,
    -- Once set, only NATS may drain the outbox.
    feeds_nats    BOOLEAN NOT NULL
);
INSERT INTO relay VALUES ('', 0, FALSE);
