<?xml version="1.0" encoding="utf-8"?>
<sitemapindex xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
<sitemap><loc>{{ home }}/news-sitemap.xml</loc><lastmod>{{ pages[0].time.isoformat() }}</lastmod></sitemap>
</sitemapindex>
