"""What comes in from games that were played: boards' logs, files, tables of results and videos."""
