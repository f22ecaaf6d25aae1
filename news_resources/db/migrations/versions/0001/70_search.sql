-- A text's words without case, accents or punctuation. Stems and stop words depend on the language,
-- so they are left to the query, and one index serves any edition.
CREATE FUNCTION plain_words(text) RETURNS tsvector IMMUTABLE PARALLEL SAFE
RETURN to_tsvector('simple', regexp_replace(
    regexp_replace(normalize(left(coalesce($1, ''), 100000), NFKD), '[\u0300-\u036f]', '', 'g'),
    '[^[:alnum:]]+', ' ', 'g'
));

-- Apart from `articles`, so that a bulk import does not pay for it. The pipeline fills it day by day.
CREATE TABLE article_words (
    article_id text COLLATE "C" PRIMARY KEY REFERENCES articles ON DELETE CASCADE,
    version text COLLATE "C" NOT NULL,
    day date NOT NULL,
    outlet text NOT NULL,
    headline tsvector NOT NULL,
    words tsvector NOT NULL                 -- of the title and the text
) WITH (toast_tuple_target = 512);          -- narrow rows, since a common word visits most of them
CREATE INDEX ON article_words USING gin (headline);
CREATE INDEX ON article_words USING gin (words);
CREATE INDEX ON article_words (day, article_id);
CREATE INDEX ON article_words (outlet, day);

-- How many articles hold each word. The empty word counts them all.
CREATE TABLE word_counts (
    word text COLLATE "C" PRIMARY KEY,
    articles integer NOT NULL
);
CREATE INDEX ON word_counts (reverse(word));

-- An HNSW index needs to know the dimensions, so the first vector of a model brings its own.
CREATE TABLE article_vectors (
    article_id text COLLATE "C" PRIMARY KEY REFERENCES articles ON DELETE CASCADE,
    model text COLLATE "C" NOT NULL,
    text_hash text COLLATE "C" NOT NULL,
    vector halfvec NOT NULL
);
CREATE INDEX ON article_vectors (model);

CREATE INDEX ON articles (outlet, day);

CREATE FUNCTION published_words(article jsonb) RETURNS tsvector IMMUTABLE PARALLEL SAFE
RETURN plain_words(article ->> 'title') || plain_words(
    (SELECT string_agg(sentence ->> 'text', ' ') FROM jsonb_array_elements(article -> 'body') AS sentence)
);

CREATE FUNCTION distinct_at(jsonb, jsonpath) RETURNS jsonb IMMUTABLE PARALLEL SAFE
RETURN (SELECT coalesce(jsonb_agg(DISTINCT found), '[]') FROM jsonb_path_query($1, $2) AS found);

-- What lists show of an article and filter by, so that they need not unpack a whole one.
CREATE FUNCTION published_summary(article jsonb, updated_at timestamptz) RETURNS jsonb IMMUTABLE PARALLEL SAFE
RETURN (
    SELECT jsonb_object_agg(field, article -> field)
    FROM unnest('{id,revision,day,title,language,category,place,confidence,engine,voices}'::text[]) AS field
) || jsonb_build_object(
    'lead', article #>> '{body,0,text}',
    'conflicts', jsonb_array_length(article -> 'conflicts'),
    'outlets', distinct_at(article, '$.sources[*].outlet'),
    'verdicts', distinct_at(article, '$.claims[*].verdict'),
    'rulings', (  -- each with the verdicts of the claims that have it
        SELECT coalesce(jsonb_object_agg(ruling, verdicts), '{}') FROM (
            SELECT ruling, jsonb_agg(DISTINCT verdict) AS verdicts
            FROM jsonb_to_recordset(article -> 'claims') AS claim (ruling text, verdict text) GROUP BY ruling
        ) AS rulings
    ),
    'updated_at', to_char(updated_at AT TIME ZONE 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.US"Z"')
);

-- Generated, so that text which leaves an article leaves lists and search in the same statement.
-- `listed` is the summary as a list serves it: without rulings, as it does not say which an editor confirmed.
ALTER TABLE published_articles
    ADD summary jsonb GENERATED ALWAYS AS (published_summary(article::jsonb, updated_at)) STORED,
    ADD listed text GENERATED ALWAYS AS ((published_summary(article::jsonb, updated_at) - 'rulings')::text) STORED,
    ADD headline tsvector GENERATED ALWAYS AS (plain_words(article ->> 'title')) STORED,
    ADD words tsvector GENERATED ALWAYS AS (published_words(article::jsonb)) STORED;
CREATE INDEX ON published_articles USING gin (headline);
CREATE INDEX ON published_articles USING gin (words);
CREATE INDEX published_by_category ON published_articles ((summary ->> 'category'), day, voices, outlets, reports, id);
CREATE INDEX published_by_place ON published_articles ((summary ->> 'place'), day, voices, outlets, reports, id);
CREATE INDEX published_by_findings ON published_articles
USING gin ((summary -> 'outlets'), (summary -> 'verdicts'), (summary -> 'rulings')) WITH (fastupdate = off);

-- What a list reads stays in the row, and the long columns go out of it.
ALTER TABLE published_articles
    ALTER summary SET STORAGE MAIN, ALTER listed SET STORAGE MAIN, ALTER headline SET STORAGE MAIN,
    SET (toast_tuple_target = 2700);
