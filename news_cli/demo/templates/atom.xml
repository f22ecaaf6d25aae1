<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
<id>{{ home }}/</id><title>{{ site.name }}</title><updated>{{ pages[0].time.isoformat() }}</updated>
{% for page in pages %}<entry>
<id>{{ home }}{{ page.path }}</id><title>{{ page.title }}</title><link href="{{ home }}{{ page.path }}"/>
<published>{{ page.time.isoformat() }}</published><updated>{{ page.time.isoformat() }}</updated>
</entry>{% endfor %}
</feed>
