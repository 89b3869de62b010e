"""What a page shows and the API returns: both are made from these values, so they agree."""
