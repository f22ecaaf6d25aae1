"""From outlets and files to articles and trusted documents."""
