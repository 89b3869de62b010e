"""What was written: threads and files, decoded, normalised and masked."""
