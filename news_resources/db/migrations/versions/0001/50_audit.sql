-- Trusted documents, cut into searchable sentences.
CREATE TABLE indexed_documents (
    id text COLLATE "C" PRIMARY KEY REFERENCES trusted_documents ON DELETE CASCADE,
    version text COLLATE "C" NOT NULL
);

CREATE TABLE passages (
    document_id text COLLATE "C" NOT NULL REFERENCES indexed_documents ON DELETE CASCADE,
    position integer NOT NULL,
    text text NOT NULL,
    words tsvector NOT NULL,
    PRIMARY KEY (document_id, position)
);
CREATE INDEX ON passages USING gin (words);

CREATE TABLE audit_candidates (
    day date NOT NULL,
    story_id text COLLATE "C" NOT NULL,
    rank integer NOT NULL,
    voices integer NOT NULL,
    outlets integer NOT NULL,
    title text NOT NULL,
    summary text NOT NULL,
    category text,
    place text,
    PRIMARY KEY (day, story_id)
);

-- A story as of a day: its audit, or why there is none.
CREATE TABLE story_audits (
    day date NOT NULL,
    story_id text COLLATE "C" NOT NULL,
    inputs text,                            -- digest of the texts, models, rules and settings
    evidence text,                          -- digest of what its searches found
    audit jsonb,                            -- audit_graph.records.Audit
    error text,
    PRIMARY KEY (day, story_id),
    CHECK ((audit IS NULL) <> (error IS NULL))
);
