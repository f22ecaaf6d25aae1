-- The last transactions that wrote to a table that the server reads. Each commit of one leaves a set of marks
-- that was never there before, so while the set stays the same, so does every answer.
CREATE TABLE last_writes (
    mark text NOT NULL
);

CREATE FUNCTION note_write() RETURNS trigger LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
DECLARE
    own text := pg_current_xact_id() || ' ' || extract(epoch FROM now());
BEGIN
    IF NOT EXISTS (SELECT FROM last_writes WHERE mark = own) THEN
        -- A single counter would make writers wait for each other.
        DELETE FROM last_writes WHERE mark = ANY(ARRAY(SELECT mark FROM last_writes FOR UPDATE SKIP LOCKED));
        INSERT INTO last_writes VALUES (own);
    END IF;
    RETURN NULL;
END $$;

DO $$
DECLARE
    served text;
BEGIN
    FOREACH served IN ARRAY '{
        articles, outlet_spellings, site_health, story_links, story_members, story_spans, finished_days,
        publications, published_articles, article_changes, revisions, cover_images, notices, withdrawals,
        struck_articles, outlet_scores, share_totals, subject_totals, article_words, word_counts, article_vectors
    }'::text[] LOOP
        EXECUTE format(
            'CREATE TRIGGER note_write AFTER INSERT OR UPDATE OR DELETE OR TRUNCATE ON %I'
            ' EXECUTE FUNCTION note_write()', served
        );
    END LOOP;
END $$;
