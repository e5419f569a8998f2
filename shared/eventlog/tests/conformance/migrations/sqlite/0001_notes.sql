-- Stands for a service's own table, with every type of column.
CREATE TABLE notes (
    id      INTEGER PRIMARY KEY AUTOINCREMENT,
    name    TEXT UNIQUE,
    "order" INTEGER,
    score   REAL,
    passed  BOOLEAN,
    words   BLOB
);
