"""The database: reaching it, its schema, the tables' logs, and news between processes."""
