"""The durable jobs, and what runs them."""
