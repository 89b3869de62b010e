"""One module for each group of tables. A change here needs a migration."""
