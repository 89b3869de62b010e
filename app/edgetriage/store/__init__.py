"""The database: tables, migrations, and the queries that write them."""
