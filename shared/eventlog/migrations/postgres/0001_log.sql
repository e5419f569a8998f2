-- A stream's head. Every append must move it from the sequence that it expects.
CREATE TABLE streams (
    tenant    TEXT COLLATE "C" NOT NULL,
    source    TEXT COLLATE "C" NOT NULL,
    stream_id TEXT COLLATE "C" NOT NULL,
    -- 0 if it has been guarded, and has no events yet.
    sequence  BIGINT           NOT NULL,
    -- Its newest event's.
    mark      BIGINT           NOT NULL DEFAULT 0,
    erased    BOOLEAN          NOT NULL DEFAULT FALSE,
    PRIMARY KEY (tenant, stream_id, source)
);

CREATE TABLE events (
    tenant    TEXT COLLATE "C" NOT NULL,
    source    TEXT COLLATE "C" NOT NULL,
    stream_id TEXT COLLATE "C" NOT NULL,
    sequence  BIGINT           NOT NULL,
    -- Orders the tenant's feed. It never falls within a stream.
    mark      BIGINT           NOT NULL,
    -- The body's name, so that a relay can address a body that it does not know.
    kind      TEXT COLLATE "C" NOT NULL,
    -- An encoded meno.v1.Event.
    encoded   BYTEA            NOT NULL,
    PRIMARY KEY (tenant, stream_id, source, sequence)
);
CREATE INDEX events_feed ON events (tenant, mark);

-- What each request did. Callers' own ids are bytes, since they may hold NUL.
CREATE TABLE receipts (
    tenant      TEXT COLLATE "C" NOT NULL,
    owner       BYTEA            NOT NULL,
    request_id  BYTEA            NOT NULL,
    fingerprint BYTEA            NOT NULL,
    stream_id   TEXT COLLATE "C" NOT NULL,
    sequence    BIGINT           NOT NULL,
    PRIMARY KEY (tenant, owner, request_id)
);
CREATE INDEX receipts_by_stream ON receipts (tenant, stream_id);

-- The events that the bus has not yet acknowledged.
CREATE TABLE outbox (
    position     BIGINT           GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    tenant       TEXT COLLATE "C" NOT NULL,
    source       TEXT COLLATE "C" NOT NULL,
    stream_id    TEXT COLLATE "C" NOT NULL,
    sequence     BIGINT           NOT NULL,
    queued_at_ms BIGINT           NOT NULL DEFAULT (extract(epoch FROM now()) * 1000)
);

-- Erased streams, and when the bus is next searched for events of theirs that arrived late.
CREATE TABLE scrubs (
    tenant    TEXT COLLATE "C" NOT NULL,
    stream_id TEXT COLLATE "C" NOT NULL,
    due_at_ms BIGINT           NOT NULL,
    wait_ms   BIGINT           NOT NULL,
    PRIMARY KEY (tenant, stream_id)
);
CREATE INDEX scrubs_due ON scrubs (due_at_ms);

-- One row: the lease of the relay that is draining the outbox.
CREATE TABLE relay (
    holder        TEXT    NOT NULL,
    expires_at_ms BIGINT  NOT NULL,
    -- Once set, only NATS may drain the outbox.
    feeds_nats    BOOLEAN NOT NULL
);
INSERT INTO relay VALUES ('', 0, FALSE);

-- A mark is a transaction's id plus this shift. No mark can still commit below the oldest running transaction's.
CREATE TABLE feed (shift BIGINT NOT NULL);
INSERT INTO feed VALUES (0);

-- After a restore or an import, the stored marks may be ahead of this server's transaction ids. Every new
-- connection calls this before it writes.
CREATE FUNCTION align_feed() RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    old_shift BIGINT;
    new_shift BIGINT;
BEGIN
    WITH RECURSIVE newest AS (
        (SELECT tenant, mark FROM events ORDER BY tenant DESC, mark DESC LIMIT 1)
        UNION ALL
        SELECT next.* FROM newest, LATERAL (
            SELECT tenant, mark FROM events WHERE tenant < newest.tenant ORDER BY tenant DESC, mark DESC LIMIT 1
        ) AS next
    )
    SELECT shift, (SELECT max(mark) FROM newest) + 1 - pg_snapshot_xmax(pg_current_snapshot())::TEXT::BIGINT
    INTO old_shift, new_shift FROM feed;
    IF new_shift > old_shift THEN
        UPDATE feed SET shift = new_shift WHERE shift = old_shift;
    END IF;
END $$;

-- The steps of a commit, as functions, so that one statement can take them all. src/step.rs has SQLite's.

CREATE FUNCTION guard_stream(TEXT, TEXT, TEXT) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO streams (tenant, source, stream_id, sequence) VALUES ($1, $2, $3, 0)
    ON CONFLICT (tenant, stream_id, source) DO UPDATE SET erased = FALSE WHERE NOT streams.erased;
    IF NOT FOUND THEN
        RAISE unique_violation USING MESSAGE = 'the stream is erased';
    END IF;
END $$;

CREATE FUNCTION append_event(TEXT, TEXT, TEXT, BIGINT, TEXT, BYTEA) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    new_mark BIGINT;
BEGIN
    IF $4 = 1 THEN
        INSERT INTO streams (tenant, source, stream_id, sequence) VALUES ($1, $2, $3, 0) ON CONFLICT DO NOTHING;
    END IF;
    UPDATE streams
    SET sequence = $4, mark = greatest(mark, pg_current_xact_id()::TEXT::BIGINT + (SELECT shift FROM feed))
    WHERE tenant = $1 AND source = $2 AND stream_id = $3 AND sequence = $4 - 1 AND NOT erased
    RETURNING mark INTO new_mark;
    IF NOT FOUND THEN
        RAISE unique_violation USING MESSAGE = 'the head has moved';
    END IF;
    INSERT INTO events (tenant, source, stream_id, sequence, mark, kind, encoded)
    VALUES ($1, $2, $3, $4, new_mark, $5, $6);
    INSERT INTO outbox (tenant, source, stream_id, sequence) VALUES ($1, $2, $3, $4);
END $$;

CREATE FUNCTION keep_receipt(TEXT, BYTEA, BYTEA, BYTEA, TEXT, BIGINT) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    -- The index's own error would put the owner, who may be a learner, in the server's log.
    INSERT INTO receipts (tenant, owner, request_id, fingerprint, stream_id, sequence) VALUES ($1, $2, $3, $4, $5, $6)
    ON CONFLICT DO NOTHING;
    IF NOT FOUND THEN
        RAISE unique_violation USING MESSAGE = 'the request has a receipt';
    END IF;
END $$;
