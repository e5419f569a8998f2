-- A stream's head. Every append must move it from the sequence that it expects.
CREATE TABLE streams (
    tenant    TEXT   NOT NULL,
    source    TEXT   NOT NULL,
    stream_id TEXT   NOT NULL,
    sequence  BIGINT NOT NULL,
    PRIMARY KEY (tenant, stream_id, source)
);

CREATE TABLE events (
    tenant    TEXT   NOT NULL,
    source    TEXT   NOT NULL,
    stream_id TEXT   NOT NULL,
    sequence  BIGINT NOT NULL,
    -- The body's name, so that a relay can address a body that it does not know.
    kind      TEXT   NOT NULL,
    -- An encoded meno.v1.Event.
    encoded   BYTEA  NOT NULL,
    PRIMARY KEY (tenant, stream_id, source, sequence)
);

-- What each request did. Callers' own ids are bytes, since they may hold NUL.
CREATE TABLE receipts (
    tenant      TEXT   NOT NULL,
    owner       BYTEA  NOT NULL,
    request_id  BYTEA  NOT NULL,
    fingerprint BYTEA  NOT NULL,
    stream_id   TEXT   NOT NULL,
    sequence    BIGINT NOT NULL,
    PRIMARY KEY (tenant, owner, request_id)
);

-- The events that the bus has not yet acknowledged.
CREATE TABLE outbox (
    position  BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    tenant    TEXT   NOT NULL,
    source    TEXT   NOT NULL,
    stream_id TEXT   NOT NULL,
    sequence  BIGINT NOT NULL
);

-- One row: the lease of the relay that is draining the outbox.
CREATE TABLE relay (
    holder        TEXT    NOT NULL,
    expires_at_ms BIGINT  NOT NULL,
    -- Once set, only NATS may drain the outbox.
    feeds_nats    BOOLEAN NOT NULL
);
INSERT INTO relay VALUES ('', 0, FALSE);
