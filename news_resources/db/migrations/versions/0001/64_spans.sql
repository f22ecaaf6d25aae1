-- Each story of several articles, with what lists of stories order and filter by.
CREATE TABLE story_spans (
    id text COLLATE "C" PRIMARY KEY,
    day date NOT NULL,                      -- of its earliest article
    published_at timestamptz NOT NULL,
    last_day date NOT NULL,
    outlets text[] NOT NULL
);
CREATE INDEX ON story_spans (day, published_at, id);
CREATE INDEX ON story_spans (last_day);
CREATE INDEX ON story_spans (cardinality(outlets));

-- Callers hold the lock under which runs and editors take turns.
CREATE FUNCTION measure_spans(stories text[]) RETURNS void LANGUAGE plpgsql
SET search_path FROM CURRENT SET plan_cache_mode = force_custom_plan SET jit = off AS $$
BEGIN
    IF stories = '{}' THEN RETURN; END IF;
    DELETE FROM story_spans WHERE id = ANY(stories);
    INSERT INTO story_spans
    SELECT root.id, members.* FROM articles root, LATERAL (
        SELECT min(day), min(published_at), max(day), array_agg(DISTINCT outlet) FROM articles
        WHERE id = ANY(root.id || ARRAY(SELECT article_id FROM story_members WHERE story_id = root.id))
        HAVING count(*) > 1
    ) AS members WHERE root.id = ANY(stories);
END $$;

CREATE FUNCTION keep_spans() RETURNS trigger LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
DECLARE
    stories text[] := '{}';
BEGIN
    IF TG_OP <> 'INSERT' THEN stories := ARRAY(SELECT story_id FROM old_rows WHERE story_id <> article_id); END IF;
    IF TG_OP <> 'DELETE' THEN
        stories := stories || ARRAY(SELECT story_id FROM new_rows WHERE story_id <> article_id);
    END IF;
    PERFORM measure_spans(stories);
    RETURN NULL;
END $$;

CREATE TRIGGER keep_spans_on_insert AFTER INSERT ON story_members
REFERENCING NEW TABLE AS new_rows EXECUTE FUNCTION keep_spans();
CREATE TRIGGER keep_spans_on_update AFTER UPDATE ON story_members
REFERENCING OLD TABLE AS old_rows NEW TABLE AS new_rows EXECUTE FUNCTION keep_spans();
CREATE TRIGGER keep_spans_on_delete AFTER DELETE ON story_members
REFERENCING OLD TABLE AS old_rows EXECUTE FUNCTION keep_spans();

CREATE FUNCTION keep_span_of_article() RETURNS trigger LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
BEGIN
    PERFORM pg_advisory_xact_lock(hashtextextended('contraste_data publication', 0));
    PERFORM measure_spans(NEW.id || ARRAY(SELECT story_id FROM story_members WHERE article_id = NEW.id));
    RETURN NULL;
END $$;

CREATE TRIGGER keep_span_of_article AFTER UPDATE OF day, published_at, outlet ON articles
FOR EACH ROW EXECUTE FUNCTION keep_span_of_article();
