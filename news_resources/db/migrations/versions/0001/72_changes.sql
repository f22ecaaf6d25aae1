-- Every id that was ever published, with the last time that it appeared, changed or went.
CREATE TABLE article_changes (
    id text COLLATE "C" PRIMARY KEY,
    serial bigint GENERATED ALWAYS AS IDENTITY UNIQUE,
    at timestamptz NOT NULL DEFAULT clock_timestamp()
);
CREATE INDEX ON article_changes (at);

CREATE FUNCTION note_change() RETURNS trigger LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
BEGIN
    -- Taken as the transaction commits and held until it has, so serials are in the order of commits:
    -- a reader who has seen one can never be shown a lower one later.
    PERFORM pg_advisory_xact_lock(hashtextextended('contraste_data article_changes', 0));
    -- Serials keep up with the clock, so that a restore cannot take them back behind a reader's cursor.
    PERFORM setval('article_changes_serial_seq', greatest(
        nextval('article_changes_serial_seq'), (extract(epoch FROM clock_timestamp()) * 1e6)::bigint
    ));
    INSERT INTO article_changes (id) SELECT OLD.id WHERE TG_OP <> 'INSERT' UNION SELECT NEW.id WHERE TG_OP <> 'DELETE'
    ON CONFLICT (id) DO UPDATE SET serial = DEFAULT, at = DEFAULT;
    RETURN NULL;
END $$;

CREATE CONSTRAINT TRIGGER note_change AFTER INSERT OR UPDATE OR DELETE ON published_articles
DEFERRABLE INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION note_change();
