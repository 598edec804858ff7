"""All of a user's data in one ZIP file, and back again."""
