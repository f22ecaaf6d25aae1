<?xml version="1.0" encoding="utf-8"?>
<rss version="2.0"><channel>
<title>{{ site.name }}</title><link>{{ home }}/</link><description>Invented news</description>
{% for page in pages %}<item>
<title>{{ page.title }}</title><link>{{ home }}{{ page.path }}</link>
<pubDate>{{ page.rfc_2822_time }}</pubDate>
</item>{% endfor %}
</channel></rss>
