"""What a report shows: log lines, errors, versions, programs and re-runs."""
