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
-- With room on its page, a head that moves adds nothing to the index.
) WITH (fillfactor = 80);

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

-- By default, a row of over 2 kB would be compressed slowly, and then parts of it moved to a side table.
ALTER TABLE events
    ALTER encoded SET STORAGE MAIN, ALTER tenant SET STORAGE PLAIN, ALTER source SET STORAGE PLAIN,
    ALTER stream_id SET STORAGE PLAIN, ALTER kind SET STORAGE PLAIN;
DO $$ BEGIN
    EXECUTE 'ALTER TABLE events ALTER encoded SET COMPRESSION lz4';
EXCEPTION WHEN feature_not_supported OR syntax_error THEN
    ALTER TABLE events SET (toast_tuple_target = 8160);
END $$;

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

-- The steps of a group of commits, so that one statement can take them all. src/step.rs has SQLite's.
CREATE FUNCTION take_steps(
    is_shared BOOLEAN,
    guard_tenants TEXT[], guard_sources TEXT[], guard_ids TEXT[],
    tenants TEXT[], sources TEXT[], ids TEXT[], sequences BIGINT[], kinds TEXT[], bodies BYTEA[],
    receipt_tenants TEXT[], owners BYTEA[], request_ids BYTEA[], fingerprints BYTEA[],
    receipt_ids TEXT[], receipt_sequences BIGINT[]
) RETURNS void LANGUAGE plpgsql
-- Planned once, and by the index even if the tables were tiny then.
SET plan_cache_mode = force_generic_plan SET enable_seqscan = off SET jit = off AS $$
DECLARE
    own_mark CONSTANT BIGINT := pg_current_xact_id()::TEXT::BIGINT + (SELECT shift FROM feed);
    new_mark BIGINT;
    marks    BIGINT[];
    kept     BIGINT;
BEGIN
    IF is_shared THEN
        SET LOCAL lock_timeout = '100ms';
    END IF;

    FOR i IN 1 .. cardinality(guard_ids) LOOP
        INSERT INTO streams (tenant, source, stream_id, sequence)
        VALUES (guard_tenants[i], guard_sources[i], guard_ids[i], 0)
        ON CONFLICT (tenant, stream_id, source) DO UPDATE SET erased = FALSE WHERE NOT streams.erased;
        IF NOT FOUND THEN
            RAISE unique_violation USING MESSAGE = 'the stream is erased';
        END IF;
    END LOOP;

    FOR i IN 1 .. cardinality(ids) LOOP
        IF sequences[i] = 1 THEN
            INSERT INTO streams AS head (tenant, source, stream_id, sequence, mark)
            VALUES (tenants[i], sources[i], ids[i], 1, own_mark)
            ON CONFLICT (tenant, stream_id, source) DO UPDATE SET sequence = 1, mark = greatest(head.mark, own_mark)
            WHERE head.sequence = 0 AND NOT head.erased
            RETURNING mark INTO new_mark;
        ELSE
            UPDATE streams SET sequence = sequences[i], mark = greatest(mark, own_mark)
            WHERE tenant = tenants[i] AND source = sources[i] AND stream_id = ids[i]
              AND sequence = sequences[i] - 1 AND NOT erased
            RETURNING mark INTO new_mark;
        END IF;
        IF NOT FOUND THEN
            RAISE unique_violation USING MESSAGE = 'the head has moved';
        END IF;
        marks[i] := new_mark;
    END LOOP;
    INSERT INTO events (tenant, source, stream_id, sequence, mark, kind, encoded)
    SELECT unnest(tenants), unnest(sources), unnest(ids), unnest(sequences), unnest(marks), unnest(kinds), unnest(bodies);
    INSERT INTO outbox (tenant, source, stream_id, sequence)
    SELECT unnest(tenants), unnest(sources), unnest(ids), unnest(sequences);

    -- The index's own error would put the owner, who may be a learner, in the server's log.
    INSERT INTO receipts (tenant, owner, request_id, fingerprint, stream_id, sequence)
    SELECT unnest(receipt_tenants), unnest(owners), unnest(request_ids), unnest(fingerprints),
           unnest(receipt_ids), unnest(receipt_sequences)
    ON CONFLICT DO NOTHING;
    GET DIAGNOSTICS kept = ROW_COUNT;
    IF kept < cardinality(request_ids) THEN
        RAISE unique_violation USING MESSAGE = 'the request has a receipt';
    END IF;
END $$;
