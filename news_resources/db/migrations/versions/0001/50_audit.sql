-- Trusted documents, cut into searchable sentences.
CREATE TABLE passages (
    id integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    document_id text COLLATE "C" NOT NULL REFERENCES trusted_documents,
    version text COLLATE "C" NOT NULL,      -- of the document, when it was cut
    day date NOT NULL,                      -- likewise
    position integer NOT NULL,
    text text NOT NULL,
    text_hash text COLLATE "C" NOT NULL,    -- its vector is in embeddings
    terms text[] NOT NULL,                  -- its words' stems
    is_current boolean NOT NULL DEFAULT true,  -- until the document is edited or dated anew
    step bigint NOT NULL                    -- of the library, at which it came or stopped being current
);
CREATE INDEX ON passages (day);

CREATE TABLE library_terms (
    term text COLLATE "C" PRIMARY KEY,
    number integer GENERATED ALWAYS AS IDENTITY
);

-- Each day's current passages, as news_resources.passages packs them.
CREATE TABLE library_days (
    day date PRIMARY KEY,
    ids bytea NOT NULL,
    sizes bytea NOT NULL,
    terms bytea NOT NULL,
    print bigint NOT NULL,                  -- of the day's documents, when they were cut
    language text NOT NULL,                 -- by whose rules they were
    step bigint NOT NULL,                   -- higher than any before it, on whatever day
    model text COLLATE "C",
    vectors bytea                           -- null until a search needs them
);
ALTER TABLE library_days ALTER terms SET STORAGE EXTERNAL, ALTER vectors SET STORAGE EXTERNAL;

-- What the entailment model said of a premise and a hypothesis.
CREATE TABLE inferences (
    pair text COLLATE "C" PRIMARY KEY,      -- digest of the model's name and both texts
    entails float8 NOT NULL,
    contradicts float8 NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now()
);

-- What a web search service answered.
CREATE TABLE web_searches (
    request text COLLATE "C" PRIMARY KEY,   -- digest of service, query and last day
    urls text[] NOT NULL,
    created_at timestamptz NOT NULL DEFAULT now()
);

-- The pages that web searches led to, as first read.
CREATE TABLE web_pages (
    address text COLLATE "C" PRIMARY KEY,   -- digest of the address that the search gave
    url text NOT NULL,                      -- after redirects
    day date NOT NULL,                      -- of publication; failing that, of the first attempt to read it
    text text,                              -- empty if it holds no document; null if its site failed
    created_at timestamptz NOT NULL DEFAULT now()
);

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
    audit jsonb,                            -- audit_graph.results.Audit
    error text,
    library bigint,                         -- the version of the trusted documents that it holds for
    means text[] NOT NULL DEFAULT '{}',     -- what it used that takes a key, such as web search
    method text,                            -- digest of the models, prompts, rules and settings alone
    PRIMARY KEY (day, story_id),
    CHECK ((audit IS NULL) <> (error IS NULL))
);
