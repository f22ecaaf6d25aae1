-- Each story of several articles, as of its last grouping, with what lists of stories order and filter by.
CREATE TABLE story_spans (
    id text COLLATE "C" PRIMARY KEY,
    day date NOT NULL,                      -- of the article that it is named after
    published_at timestamptz NOT NULL,
    last_day date NOT NULL,
    outlets text[] NOT NULL
);
CREATE INDEX ON story_spans (day, published_at, id);
CREATE INDEX ON story_spans (last_day);
CREATE INDEX ON story_spans (cardinality(outlets));

CREATE FUNCTION keep_spans() RETURNS trigger LANGUAGE plpgsql
SET search_path FROM CURRENT SET plan_cache_mode = force_custom_plan SET jit = off AS $$
DECLARE
    stories text[] := '{}';
BEGIN
    IF TG_OP <> 'INSERT' THEN stories := ARRAY(SELECT story_id FROM old_rows WHERE story_id <> article_id); END IF;
    IF TG_OP <> 'DELETE' THEN
        stories := stories || ARRAY(SELECT story_id FROM new_rows WHERE story_id <> article_id);
    END IF;
    IF stories = '{}' THEN RETURN NULL; END IF;
    DELETE FROM story_spans WHERE id = ANY(stories);
    INSERT INTO story_spans
    SELECT id, day, published_at, last_day, outlets FROM articles root, LATERAL (
        SELECT max(day) AS last_day, array_agg(DISTINCT outlet) AS outlets FROM articles
        WHERE id = ANY(root.id || ARRAY(SELECT article_id FROM story_members WHERE story_id = root.id))
        HAVING count(*) > 1
    ) AS members WHERE id = ANY(stories);
    RETURN NULL;
END $$;

CREATE TRIGGER keep_spans_on_insert AFTER INSERT ON story_members
REFERENCING NEW TABLE AS new_rows EXECUTE FUNCTION keep_spans();
CREATE TRIGGER keep_spans_on_update AFTER UPDATE ON story_members
REFERENCING OLD TABLE AS old_rows NEW TABLE AS new_rows EXECUTE FUNCTION keep_spans();
CREATE TRIGGER keep_spans_on_delete AFTER DELETE ON story_members
REFERENCING OLD TABLE AS old_rows EXECUTE FUNCTION keep_spans();
