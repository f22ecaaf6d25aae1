"""Which outlets left a story out, as far as we can tell."""

from news_resources.db.reading.pool import Pool

# Fewer articles than this may be all that a failing crawl got.
ENOUGH_READ = 3
_IN_ITS_DAYS = "day BETWEEN (SELECT first FROM story) AND (SELECT last FROM story)"

# Each outlet with no article in the story `id`, and how many of its others we read in those days. The number
# is null unless we went on reading the outlet after the story broke, and have placed all that we read:
# otherwise the gap may be ours. `ids` and `names` are those of the edition's outlets.
OUTLETS_WITHOUT = f"""
    WITH story AS (
        SELECT min(day) AS first, max(day) + 1 AS last, min(published_at) AS broke,
               array_agg(outlet) AS outlets
        FROM story_members JOIN articles ON id = article_id WHERE story_id = %(id)s
    ), read AS (
        SELECT outlet, count(*) AS articles, max(published_at) > (SELECT broke FROM story) AS followed
        FROM articles WHERE {_IN_ITS_DAYS} GROUP BY outlet
    ), unplaced AS (
        -- Looked for only if the days have not a link for each article, since it takes a probe for each.
        SELECT outlet FROM articles WHERE {_IN_ITS_DAYS}
        AND (SELECT sum(articles) FROM read) <> (SELECT count(*) FROM story_links WHERE {_IN_ITS_DAYS})
        AND (SELECT true FROM story_members WHERE article_id = id) IS NULL
    )
    SELECT outlet, CASE WHEN followed AND articles >= {ENOUGH_READ}
    AND outlet NOT IN (TABLE unplaced) AND NOT EXISTS (
        SELECT FROM site_health WHERE site = listed.id AND state <> 'ok'
        AND coalesce(last_success::date <= last + 1, true)
    ) THEN articles END AS articles
    FROM story,
         read FULL JOIN unnest(%(ids)s::text[], %(names)s::text[]) listed (id, outlet) USING (outlet)
    WHERE outlet <> ALL (outlets)
"""


def unread_sites(pool: Pool) -> set[str]:
    """The sites that the last crawl could not read."""
    rows = pool.rows("SELECT site FROM site_health WHERE state NOT IN ('ok', 'silent')")
    return {row["site"] for row in rows}
