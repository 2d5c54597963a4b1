"""Running a site: its server, its database and its backups."""
