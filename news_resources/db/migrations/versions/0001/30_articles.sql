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
    wire text                               -- the agency credited, if any
);
CREATE INDEX ON articles (day);

-- Evidence from trusted sources, never from the audited outlets.
CREATE TABLE trusted_documents (
    id text COLLATE "C" PRIMARY KEY,
    url text NOT NULL,
    outlet text NOT NULL,                   -- the source's name
    title text,
    text text NOT NULL,
    version text COLLATE "C" NOT NULL,
    published_at timestamptz NOT NULL,
    day date NOT NULL
);
CREATE INDEX ON trusted_documents (day);
