-- Every text that was ever embedded: articles' openings, sentences, passages.
CREATE TABLE embeddings (
    model text COLLATE "C" NOT NULL,
    text_hash text COLLATE "C" NOT NULL,
    vector vector NOT NULL,                 -- of length 1; the model decides the dimensions
    created_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (model, text_hash)
);

-- Which vector stands for an article: join to embeddings USING (model, text_hash).
CREATE TABLE article_embeddings (
    article_id text COLLATE "C" PRIMARY KEY REFERENCES articles,
    version text COLLATE "C" NOT NULL,      -- of the article, when it was embedded
    model text COLLATE "C" NOT NULL,
    text_hash text COLLATE "C" NOT NULL,
    FOREIGN KEY (model, text_hash) REFERENCES embeddings
);
CREATE INDEX ON article_embeddings (text_hash);  -- for that key's check, when retention removes a vector

CREATE TABLE linked_days (
    day date PRIMARY KEY,
    digest text NOT NULL                    -- of the window and the settings that gave the day's links
);

-- What each day decided about its own articles, from its window alone.
CREATE TABLE story_links (
    article_id text COLLATE "C" PRIMARY KEY REFERENCES articles,
    day date NOT NULL,
    parent_id text COLLATE "C" REFERENCES articles,  -- an earlier article on the same event, if any
    reprint boolean NOT NULL                -- whether the two are one text
);
CREATE INDEX ON story_links (day);
CREATE INDEX ON story_links (parent_id);

-- The links followed to their roots.
CREATE TABLE story_members (
    article_id text COLLATE "C" PRIMARY KEY REFERENCES articles,
    story_id text COLLATE "C" NOT NULL,     -- the root of the article's tree of links
    voice text COLLATE "C" NOT NULL,        -- the same for all reprints of one text: the earliest one's id
    linked_to text COLLATE "C"              -- that root, if an editor's detaching gave the story another id
);
CREATE INDEX ON story_members (story_id);
CREATE INDEX ON story_members (linked_to) WHERE linked_to IS NOT NULL;
