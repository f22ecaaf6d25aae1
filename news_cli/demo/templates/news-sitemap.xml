<?xml version="1.0" encoding="utf-8"?>
<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9" xmlns:news="http://www.google.com/schemas/sitemap-news/0.9">
{% for page in pages %}<url><loc>{{ home }}{{ page.path }}</loc><news:news>
<news:publication><news:name>{{ site.name }}</news:name><news:language>en</news:language></news:publication>
<news:publication_date>{{ page.time.isoformat() }}</news:publication_date><news:title>{{ page.title }}</news:title>
</news:news></url>{% endfor %}
</urlset>
