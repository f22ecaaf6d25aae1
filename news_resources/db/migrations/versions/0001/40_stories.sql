CREATE TABLE story_members (
    article_id text COLLATE "C" PRIMARY KEY REFERENCES articles,
    story_id text COLLATE "C" NOT NULL,     -- the root of the article's tree of links
    voice text COLLATE "C" NOT NULL         -- the same for all reprints of one text
);
CREATE INDEX ON story_members (story_id);
