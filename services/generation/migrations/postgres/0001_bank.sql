-- What the bank holds for one chunk, in every version in which its text is the same.
CREATE TABLE shelves (
    tenant     TEXT   NOT NULL,
    content_id TEXT   NOT NULL,
    -- Of the chunk's text.
    digest     BYTEA  NOT NULL,
    -- Every change must move it on from the one that was read.
    revision   BIGINT NOT NULL,
    -- JSON.
    shelf      BYTEA  NOT NULL,
    PRIMARY KEY (tenant, content_id, digest)
);

-- The versions whose questions are still to be written.
CREATE TABLE orders (
    tenant       TEXT   NOT NULL,
    content_id   TEXT   NOT NULL,
    version      BIGINT NOT NULL,
    served_at_ms BIGINT NOT NULL,
    PRIMARY KEY (tenant, content_id, version)
);

-- Tenants take turns at being written for, by one replica at a time.
CREATE TABLE turns (
    tenant      TEXT   NOT NULL PRIMARY KEY,
    -- The lease of the turn that is being taken, if one is.
    holder      TEXT   NOT NULL,
    -- When the next may begin: as this one ends, as its lease runs out, or after a wait.
    due_at_ms   BIGINT NOT NULL,
    -- How many in a row have ended in a wait, and what the last was for.
    waits       BIGINT NOT NULL,
    waiting_for TEXT   NOT NULL
);
