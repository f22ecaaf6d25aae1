-- What each day holds, as one number, so that telling which days have changed reads no article.
CREATE TABLE day_prints (
    subject text COLLATE "C" NOT NULL,      -- the table whose rows it stands for
    day date NOT NULL,
    print bigint NOT NULL,                  -- the XOR of their hashes: 0 if there are none
    PRIMARY KEY (subject, day)
);

-- XOR adds a row and takes it away alike. The argument is a query of the day and the text to hash.
-- A table's writers take turns, and each table has rows of its own here, so no two can wait for each other.
CREATE FUNCTION update_day_prints() RETURNS trigger LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
BEGIN
    EXECUTE format(
        'INSERT INTO day_prints SELECT $1, day, bit_xor(hashtextextended(held, day - date ''epoch''))
        FROM (%s) AS rows (day, held) GROUP BY day ORDER BY day
        ON CONFLICT (subject, day) DO UPDATE SET print = day_prints.print # excluded.print',
        TG_ARGV[0]
    ) USING TG_TABLE_NAME;
    RETURN NULL;
END $$;

DO $$
DECLARE
    statement text;
BEGIN
    FOR statement IN
        SELECT format(
            'CREATE TRIGGER %I AFTER %s ON %I REFERENCING %s TABLE AS changed EXECUTE FUNCTION update_day_prints(%L)',
            concat_ws('_', 'print', side, event), event, subject, side, query
        )
        FROM (VALUES
            ('articles', 'SELECT day, (id, version, outlet, extract(epoch FROM published_at), language, opinion)::text FROM changed'),
            ('story_members', 'SELECT day, concat(id, story_id, voice) FROM changed JOIN articles ON id = article_id'),
            ('trusted_documents', 'SELECT day, id || version FROM changed')
        ) AS subjects (subject, query),
        (VALUES ('insert', 'new'), ('update', 'old'), ('update', 'new'), ('delete', 'old')) AS events (event, side)
    LOOP
        EXECUTE statement;
    END LOOP;
END $$;

-- A new date moves an article's membership to another day with no write to story_members. So each one
-- changes a print at the earlier of the two days, on which the fingerprints of all days from then on depend.
CREATE FUNCTION note_redating() RETURNS trigger LANGUAGE plpgsql SET search_path FROM CURRENT AS $$
BEGIN
    INSERT INTO day_prints
    VALUES ('redatings', least(OLD.day, NEW.day), hashtextextended(gen_random_uuid()::text, 0))
    ON CONFLICT (subject, day) DO UPDATE SET print = excluded.print;
    RETURN NULL;
END $$;

CREATE TRIGGER note_redating AFTER UPDATE OF day ON articles
FOR EACH ROW WHEN (OLD.day <> NEW.day) EXECUTE FUNCTION note_redating();

-- The last fingerprint taken of each day's stories, which holds until the prints of the days they span change.
CREATE TABLE day_fingerprints (
    day date PRIMARY KEY,
    fingerprint bigint,
    since date NOT NULL,                    -- the first day that those stories reach
    prints bigint                           -- the XOR of the prints that it depends on, from then to this day
);
