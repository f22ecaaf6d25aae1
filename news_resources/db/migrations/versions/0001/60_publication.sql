-- Every article that passed the gate. Rows are only ever added, and only their anchor changes.
CREATE TABLE publications (
    serial bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    story_id text COLLATE "C" NOT NULL REFERENCES articles,  -- the story's id when it was audited
    day date NOT NULL,
    digest text NOT NULL,
    facts text NOT NULL,                    -- digest of the parts whose change is a new revision
    article jsonb NOT NULL,                 -- audit_graph.published.Article
    outlets jsonb NOT NULL,                 -- the analyzer's counts
    created_at timestamptz NOT NULL DEFAULT clock_timestamp(),
    sources text[] COLLATE "C" NOT NULL DEFAULT '{}',  -- the ids of the outlets' articles that it drew on
    needs_approval boolean NOT NULL DEFAULT false,
    anchor text COLLATE "C" REFERENCES articles  -- stands in for story_id, once an editor detaches that article
);
CREATE INDEX ON publications (story_id);
CREATE INDEX ON publications USING gin (sources);
CREATE INDEX ON publications (coalesce(anchor, story_id));

-- Every id that was ever published, with the story that holds its text now.
CREATE VIEW published_addresses AS
SELECT publications.story_id AS id, members.story_id
FROM publications JOIN story_members members ON article_id = coalesce(anchor, publications.story_id);

-- Each story's current article, exactly as the public may see it. Derived from publications and acts.
CREATE TABLE published_articles (
    id text COLLATE "C" PRIMARY KEY,
    day date NOT NULL,
    voices integer NOT NULL,
    outlets integer NOT NULL,
    article json NOT NULL,                  -- audit_graph.published.PublishedArticle
    updated_at timestamptz NOT NULL DEFAULT now(),
    revised_at timestamptz NOT NULL DEFAULT now(),  -- when its revision or its notices last changed
    reports integer GENERATED ALWAYS AS (json_array_length(article -> 'sources')) STORED
);
CREATE INDEX ON published_articles (day, voices, outlets, reports, id);

-- Counts from the current articles. A period's scores are sums of these rows.
CREATE TABLE outlet_scores (
    story_id text COLLATE "C" NOT NULL REFERENCES published_articles ON DELETE CASCADE,
    outlet text NOT NULL,
    day date NOT NULL,
    category text,
    voices integer NOT NULL,                -- of the story
    articles integer NOT NULL,
    reprinted integer NOT NULL,             -- of its articles, those whose text another outlet also ran
    sentences integer NOT NULL,
    loaded integer NOT NULL,                -- of its sentences, those with loaded wording of its own
    claims integer NOT NULL,
    corroborated integer NOT NULL,          -- of its claims, those that an independent voice also makes
    omitted integer NOT NULL,               -- corroborated claims that it left out
    confirmed_false integer NOT NULL DEFAULT 0,  -- of its claims, those in its own voice that an editor found false
    stances jsonb NOT NULL DEFAULT '[]',    -- audit_graph.results.Stance, for each subject that it names
    omissions jsonb NOT NULL DEFAULT '[]',  -- the texts of the claims that it left out
    PRIMARY KEY (story_id, outlet)
);
CREATE INDEX ON outlet_scores (day);
CREATE INDEX ON outlet_scores (outlet, day) INCLUDE (category);

CREATE TABLE finished_days (
    day date PRIMARY KEY,
    failed_stories integer NOT NULL,
    finished_at timestamptz NOT NULL DEFAULT now(),
    fingerprint bigint                      -- of the day's articles, to tell when it is due again
);
