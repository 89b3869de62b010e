"""The dashboard's pages, rendered on the server. They work without the one small script."""
