"""What the dashboard and its API read. Every count is of issues, and no query is made per row.

The values here are the API's JSON: a field may be added, but never changed or removed.
"""
