-- Free text is bytes, since it may hold NUL. Every row that is about a session has its tenant and session_id.

-- The tables from here to `examples` are made from the assessment streams, and can be rebuilt from them.
CREATE TABLE grades (
    tenant          TEXT    NOT NULL,
    session_id      TEXT    NOT NULL,
    content_id      TEXT    NOT NULL,
    context_id      BYTEA   NOT NULL,
    learner_id      BYTEA   NOT NULL,
    learner_name    BYTEA   NOT NULL,
    sitting         BIGINT  NOT NULL,
    -- The one that the session ran on.
    content_version BIGINT  NOT NULL,
    preview         BOOLEAN NOT NULL,
    ended_ms        BIGINT  NOT NULL,
    -- Of the newest revision.
    score           DOUBLE PRECISION,
    confidence      DOUBLE PRECISION NOT NULL,
    needs_review    BOOLEAN NOT NULL,
    queued          BOOLEAN NOT NULL,
    appeal_open     BOOLEAN NOT NULL,
    ever_released   BOOLEAN NOT NULL,
    released_score  DOUBLE PRECISION,
    -- An encoded meno.v1.GradeSummary.
    summary         BYTEA   NOT NULL,
    PRIMARY KEY (tenant, session_id)
);
CREATE INDEX gradebook ON grades (tenant, content_id, context_id, learner_id, sitting);
CREATE INDEX grades_by_learner ON grades (tenant, learner_id);
CREATE INDEX review_queue ON grades (tenant, confidence, session_id) WHERE queued;

-- The items that a session reached.
CREATE TABLE items (
    tenant           TEXT   NOT NULL,
    session_id       TEXT   NOT NULL,
    position         BIGINT NOT NULL,
    item_id          BYTEA  NOT NULL,
    -- These three are null where there is nothing to count.
    score            DOUBLE PRECISION,
    right_first_time DOUBLE PRECISION,
    observation      DOUBLE PRECISION,
    guess_rate       DOUBLE PRECISION NOT NULL,
    -- Joined by NUL.
    skills           BYTEA  NOT NULL,
    PRIMARY KEY (tenant, session_id, position)
);

-- A session's disputes, and its distinct wrong answers.
CREATE TABLE troubles (
    tenant      TEXT    NOT NULL,
    session_id  TEXT    NOT NULL,
    item_id     BYTEA   NOT NULL,
    question_id BYTEA   NOT NULL,
    question    BYTEA   NOT NULL,
    dispute     BOOLEAN NOT NULL,
    -- Whether a regrade has voided or credited the question.
    ruled       BOOLEAN NOT NULL,
    answer      BYTEA   NOT NULL
);
CREATE INDEX troubles_by_session ON troubles (tenant, session_id);
CREATE INDEX disputes ON troubles (tenant) WHERE dispute;

CREATE TABLE misconceptions (
    tenant           TEXT    NOT NULL,
    session_id       TEXT    NOT NULL,
    misconception_id BYTEA   NOT NULL,
    description      BYTEA   NOT NULL,
    fundamental      BOOLEAN NOT NULL,
    corrected        BOOLEAN NOT NULL
);
CREATE INDEX misconceptions_by_session ON misconceptions (tenant, session_id);

CREATE TABLE flags (
    tenant       TEXT    NOT NULL,
    session_id   TEXT    NOT NULL,
    sequence     BIGINT  NOT NULL,
    content_id   TEXT    NOT NULL,
    context_id   BYTEA   NOT NULL,
    learner_id   BYTEA   NOT NULL,
    raised_ms    BIGINT  NOT NULL,
    acknowledged BOOLEAN NOT NULL,
    -- An encoded meno.v1.SafetyFlag.
    flag         BYTEA   NOT NULL,
    PRIMARY KEY (tenant, session_id, sequence)
);

-- Parked sessions.
CREATE TABLE failures (
    tenant     TEXT    NOT NULL,
    session_id TEXT    NOT NULL,
    content_id TEXT    NOT NULL,
    context_id BYTEA   NOT NULL,
    learner_id BYTEA   NOT NULL,
    retrying   BOOLEAN NOT NULL,
    -- An encoded meno.v1.GradingFailure.
    failure    BYTEA   NOT NULL,
    PRIMARY KEY (tenant, session_id)
);

-- The answers that overrides have made into judged examples. Their words stay in their sessions.
CREATE TABLE examples (
    tenant     TEXT   NOT NULL,
    session_id TEXT   NOT NULL,
    sequence   BIGINT NOT NULL,
    key_id     BYTEA  NOT NULL,
    content_id TEXT   NOT NULL,
    verdict    BIGINT NOT NULL,
    PRIMARY KEY (tenant, session_id, sequence, key_id)
);
CREATE INDEX examples_by_content ON examples (tenant, content_id, session_id);

CREATE TABLE regrades (
    tenant          TEXT    NOT NULL,
    regrade_id      TEXT    NOT NULL,
    content_id      TEXT    NOT NULL,
    content_version BIGINT  NOT NULL,
    -- Null where it covers every context, or every session.
    context_id      BYTEA,
    session_id      TEXT,
    -- Whether it also covers the sessions that end after it.
    standing        BOOLEAN NOT NULL,
    -- When it next has work, or null. A new grade that it covers makes it due, and adds to `wakes`.
    due_ms          BIGINT,
    wakes           BIGINT  NOT NULL,
    -- When a dry run is deleted, with its results.
    expires_ms      BIGINT,
    -- An encoded meno.v1.Regrade, without its progress.
    regrade         BYTEA   NOT NULL,
    PRIMARY KEY (tenant, regrade_id)
);
CREATE INDEX regrades_by_content ON regrades (tenant, content_id);
CREATE INDEX regrades_by_session ON regrades (tenant, session_id) WHERE session_id IS NOT NULL;
CREATE INDEX regrades_due ON regrades (due_ms) WHERE due_ms IS NOT NULL;
CREATE INDEX regrades_by_expiry ON regrades (expires_ms) WHERE expires_ms IS NOT NULL;

-- Written with the revision that it reports, so that no session is regraded twice.
CREATE TABLE regrade_results (
    tenant     TEXT   NOT NULL,
    regrade_id TEXT   NOT NULL,
    session_id TEXT   NOT NULL,
    outcome    BIGINT NOT NULL,
    -- An encoded meno.v1.RegradeResult.
    result     BYTEA  NOT NULL,
    PRIMARY KEY (tenant, regrade_id, session_id)
);
CREATE INDEX regrade_results_by_session ON regrade_results (tenant, session_id);

-- Which replica is doing a piece of slow work.
CREATE TABLE leases (
    tenant     TEXT   NOT NULL,
    work       TEXT   NOT NULL,
    holder     TEXT   NOT NULL,
    expires_ms BIGINT NOT NULL,
    PRIMARY KEY (tenant, work)
);

-- The safety flags that no webhook has taken, and that nobody has acknowledged.
CREATE TABLE posts (
    tenant     TEXT NOT NULL,
    session_id TEXT NOT NULL,
    sequence   BIGINT NOT NULL,
    tries      BIGINT NOT NULL,
    due_ms     BIGINT NOT NULL,
    PRIMARY KEY (tenant, session_id, sequence)
);
