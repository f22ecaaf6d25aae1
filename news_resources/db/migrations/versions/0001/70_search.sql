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
    words tsvector NOT NULL
);
CREATE INDEX ON article_words USING gin (words);

CREATE FUNCTION published_words(article jsonb) RETURNS tsvector IMMUTABLE PARALLEL SAFE
RETURN setweight(plain_words(article ->> 'title'), 'A') || plain_words(
    (SELECT string_agg(sentence ->> 'text', ' ') FROM jsonb_array_elements(article -> 'body') AS sentence)
);

CREATE FUNCTION distinct_at(jsonb, jsonpath) RETURNS jsonb IMMUTABLE PARALLEL SAFE
RETURN (SELECT coalesce(jsonb_agg(DISTINCT found), '[]') FROM jsonb_path_query($1, $2) AS found);

-- What lists show of an article and filter by, so that they need not unpack a whole one.
CREATE FUNCTION published_summary(article jsonb) RETURNS jsonb IMMUTABLE PARALLEL SAFE
RETURN article - '{title_citations,sources,body,claims,conflicts,framing}'::text[] || jsonb_build_object(
    'lead', article #>> '{body,0,text}',
    'conflicts', jsonb_array_length(article -> 'conflicts'),
    'outlets', distinct_at(article, '$.sources[*].outlet'),
    'verdicts', distinct_at(article, '$.claims[*].verdict'),
    'rulings', distinct_at(article, '$.claims[*].ruling')
);

-- Generated, so that text which leaves an article leaves lists and search in the same statement.
ALTER TABLE published_articles
    ADD summary jsonb GENERATED ALWAYS AS (published_summary(article::jsonb)) STORED,
    ADD words tsvector GENERATED ALWAYS AS (published_words(article::jsonb)) STORED;
CREATE INDEX ON published_articles USING gin (words);
