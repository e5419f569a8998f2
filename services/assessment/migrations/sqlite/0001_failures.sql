-- Ended sessions whose events could not be graded. Each sweep tries them again.
CREATE TABLE failures (
    tenant     TEXT NOT NULL,
    session_id TEXT NOT NULL,
    cause      TEXT NOT NULL,
    PRIMARY KEY (tenant, session_id)
);
