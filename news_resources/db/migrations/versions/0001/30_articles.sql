-- Each article in its current version.
CREATE TABLE articles (
    id text COLLATE "C" PRIMARY KEY,        -- digest of the normalised URL
    url text NOT NULL,                      -- as first imported or found
    outlet text NOT NULL,                   -- the name that readers see
    title text,
    text text NOT NULL,
    version text COLLATE "C" NOT NULL,      -- digest of title and text
    published_at timestamptz NOT NULL,
    day date NOT NULL,                      -- in the edition's time zone
    opinion boolean NOT NULL DEFAULT false,
    authors text[] NOT NULL DEFAULT '{}',
    section text,
    language text,
    wire text,                              -- the agency credited, if any
    published_as text,                      -- the time as its source wrote it, with its zone and precision
    seen_at timestamptz,                    -- when this version was last fetched, if it was
    body_key text COLLATE "C"               -- digest of the text, to know it under a new address
) WITH (toast_tuple_target = 8160);         -- compressing a short text costs much time and saves little
CREATE INDEX ON articles (day, published_at, id) INCLUDE (outlet);
CREATE INDEX ON articles (body_key, published_at);

-- The texts that an article had before, so that old citations keep theirs.
CREATE TABLE article_versions (
    id text COLLATE "C" NOT NULL REFERENCES articles ON DELETE CASCADE,
    version text COLLATE "C" NOT NULL,
    title text,
    text text NOT NULL,
    PRIMARY KEY (id, version)
);

-- Other addresses of an article, such as the slug of a rewritten headline.
CREATE TABLE article_aliases (
    alias text COLLATE "C" PRIMARY KEY,     -- digest of the normalised URL
    id text COLLATE "C" NOT NULL REFERENCES articles ON DELETE CASCADE,
    url text NOT NULL
);

-- The first spelling met of each outlet's name, so that no other counts as a second outlet.
CREATE TABLE outlet_spellings (
    key text COLLATE "C" PRIMARY KEY,
    name text NOT NULL
);

-- Evidence from trusted sources, never from the audited outlets.
CREATE TABLE trusted_documents (
    id text COLLATE "C" PRIMARY KEY,
    url text NOT NULL,
    outlet text NOT NULL,                   -- the source's name
    title text,
    text text NOT NULL,
    version text COLLATE "C" NOT NULL,
    published_at timestamptz NOT NULL,
    day date NOT NULL,
    published_as text,
    seen_at timestamptz,
    body_key text COLLATE "C"
);
CREATE INDEX ON trusted_documents (day);
CREATE INDEX ON trusted_documents (body_key, published_at);

CREATE TABLE document_versions (LIKE article_versions INCLUDING ALL);
ALTER TABLE document_versions ADD FOREIGN KEY (id) REFERENCES trusted_documents ON DELETE CASCADE;

CREATE TABLE document_aliases (LIKE article_aliases INCLUDING ALL);
ALTER TABLE document_aliases ADD FOREIGN KEY (id) REFERENCES trusted_documents ON DELETE CASCADE;
