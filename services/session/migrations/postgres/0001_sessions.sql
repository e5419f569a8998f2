CREATE TABLE content_versions (
    tenant     TEXT   NOT NULL,
    content_id TEXT   NOT NULL,
    version    BIGINT NOT NULL,
    -- A meno.v1.ContentKind.
    kind       BIGINT NOT NULL,
    title      BYTEA  NOT NULL,
    item_count BIGINT NOT NULL,
    -- In seconds since 1970.
    published  BIGINT NOT NULL,
    publisher  BYTEA  NOT NULL,
    file_name  BYTEA  NOT NULL,
    source     BYTEA  NOT NULL,
    base_url   BYTEA  NOT NULL,
    -- JSON. The source is never parsed again.
    parsed     BYTEA  NOT NULL,
    PRIMARY KEY (tenant, content_id, version)
);
CREATE INDEX content_by_kind ON content_versions (tenant, kind, content_id, version);

-- An index of the session streams, written in the same transaction as their events.
CREATE TABLE sessions (
    tenant     TEXT   NOT NULL,
    session_id TEXT   NOT NULL,
    learner_id BYTEA  NOT NULL,
    content_id TEXT   NOT NULL,
    context_id BYTEA  NOT NULL,
    sitting    BIGINT NOT NULL,
    -- A meno.v1.Status: 1 is active.
    status     BIGINT NOT NULL,
    preview    BOOLEAN NOT NULL,
    -- When an open exam ends if nothing more happens.
    expires_at_ms BIGINT,
    PRIMARY KEY (tenant, session_id)
);
CREATE UNIQUE INDEX sessions_one_open ON sessions (tenant, learner_id, content_id, context_id, preview) WHERE status = 1;
CREATE UNIQUE INDEX sessions_by_learner ON sessions (tenant, learner_id, content_id, context_id, preview, sitting);
CREATE INDEX sessions_by_content ON sessions (tenant, content_id, session_id);
CREATE INDEX sessions_by_context ON sessions (tenant, context_id, session_id);
CREATE INDEX sessions_by_expiry ON sessions (expires_at_ms) WHERE expires_at_ms IS NOT NULL;

-- Each end, safety flag and erasure of a session, until assessment says that it has seen to it.
CREATE TABLE unseen (
    tenant     TEXT NOT NULL,
    session_id TEXT NOT NULL,
    sequence   BIGINT NOT NULL,
    since_ms   BIGINT NOT NULL,
    is_flag    BOOLEAN NOT NULL,
    PRIMARY KEY (tenant, session_id, sequence)
);

-- Erased sessions, for as long as a recording of one may still arrive.
CREATE TABLE erased_shelves (
    tenant       TEXT NOT NULL,
    session_id   TEXT NOT NULL,
    erased_at_ms BIGINT NOT NULL,
    due_ms       BIGINT NOT NULL,
    PRIMARY KEY (tenant, session_id)
);
CREATE INDEX erased_shelves_by_due ON erased_shelves (due_ms);

CREATE TABLE model_usage (
    tenant        TEXT NOT NULL,
    -- In UTC, such as 2026-03-14.
    date          TEXT NOT NULL,
    calls         BIGINT NOT NULL,
    fallbacks     BIGINT NOT NULL,
    input_tokens  BIGINT NOT NULL,
    output_tokens BIGINT NOT NULL,
    latency_ms    BIGINT NOT NULL,
    PRIMARY KEY (tenant, date)
);
