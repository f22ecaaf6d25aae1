-- What each score counts in one story (x), and out of what (n).
CREATE FUNCTION shares_in(counts outlet_scores) RETURNS TABLE (score text, x integer, n integer) IMMUTABLE
BEGIN ATOMIC
    VALUES ('stories', 1, 1),
        ('reprinted', counts.reprinted, counts.articles),
        ('loaded', counts.loaded, counts.sentences),
        -- Where all outlets ran one text, nothing could corroborate it.
        ('corroborated', counts.corroborated, counts.claims * (counts.voices > 1)::integer),
        ('omitted', counts.omitted, counts.corroborated + counts.omitted),
        ('confirmed_false', counts.confirmed_false, counts.claims);
END;

-- A subject too long for an index is nobody's name.
CREATE FUNCTION stances_in(stances jsonb) RETURNS TABLE (subject text, attacks boolean, defends boolean) IMMUTABLE
BEGIN ATOMIC
    SELECT * FROM jsonb_to_recordset(stances) AS stance (subject text, attacks boolean, defends boolean)
    WHERE length(subject) <= 200;
END;

-- The sums of outlet_scores over all time, so that the usual request need not read every story.
CREATE TABLE share_totals (
    outlet text NOT NULL,
    score text NOT NULL,
    stories bigint NOT NULL,                -- with a sample
    x bigint NOT NULL,
    n bigint NOT NULL,
    xx bigint NOT NULL,
    xn bigint NOT NULL,
    nn bigint NOT NULL,
    PRIMARY KEY (outlet, score)
);

CREATE TABLE subject_totals (
    subject text COLLATE "C" NOT NULL,
    outlet text NOT NULL,
    covers integer NOT NULL,
    attacks integer NOT NULL,
    defends integer NOT NULL,
    PRIMARY KEY (subject, outlet)
);
CREATE INDEX ON subject_totals (covers);

CREATE FUNCTION add_to_totals(counts outlet_scores, step integer) RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO share_totals AS total
    SELECT counts.outlet, score, step * (n > 0)::integer, step * x, step * n, step * x * x, step * x * n, step * n * n
    FROM shares_in(counts)
    ON CONFLICT (outlet, score) DO UPDATE SET (stories, x, n, xx, xn, nn) = (
        total.stories + excluded.stories, total.x + excluded.x, total.n + excluded.n,
        total.xx + excluded.xx, total.xn + excluded.xn, total.nn + excluded.nn
    );
    MERGE INTO subject_totals AS total USING (
        SELECT subject, step * count(*) AS covers, step * sum(attacks::integer) AS attacks,
               step * sum(defends::integer) AS defends
        FROM stances_in(counts.stances) GROUP BY subject
    ) AS added ON total.subject = added.subject AND total.outlet = counts.outlet
    WHEN MATCHED AND total.covers + added.covers = 0 THEN DELETE  -- a name goes with its last story
    WHEN MATCHED THEN UPDATE SET (covers, attacks, defends)
        = (total.covers + added.covers, total.attacks + added.attacks, total.defends + added.defends)
    WHEN NOT MATCHED THEN INSERT VALUES (added.subject, counts.outlet, added.covers, added.attacks, added.defends);
END $$;

-- A plan made while the totals were few would go on reading them all.
CREATE FUNCTION keep_totals() RETURNS trigger LANGUAGE plpgsql
SET search_path FROM CURRENT SET enable_seqscan = off SET enable_hashjoin = off SET enable_mergejoin = off AS $$
BEGIN
    IF TG_OP <> 'INSERT' THEN PERFORM add_to_totals(OLD, -1); END IF;
    IF TG_OP <> 'DELETE' THEN PERFORM add_to_totals(NEW, 1); END IF;
    RETURN NULL;
END $$;

CREATE TRIGGER keep_totals AFTER INSERT OR UPDATE OR DELETE ON outlet_scores
FOR EACH ROW EXECUTE FUNCTION keep_totals();
