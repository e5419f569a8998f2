-- Stands for a service's own table, with every type of column.
CREATE TABLE notes (
    id      BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    words   BYTEA,
    name    TEXT UNIQUE,
    "order" BIGINT,
    score   DOUBLE PRECISION,
    passed  BOOLEAN
);
