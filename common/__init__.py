"""What any program needs: errors, text, tables, stored formats, logs and backups."""
