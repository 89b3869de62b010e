"""Jobs that need only the database: pruning, erasing and reclassifying."""
