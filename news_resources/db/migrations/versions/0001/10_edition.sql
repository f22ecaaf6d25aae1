CREATE TABLE edition (
    id text NOT NULL,
    time_zone text NOT NULL
);
CREATE UNIQUE INDEX only_one_edition ON edition ((true));
