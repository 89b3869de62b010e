"""The long-running service: durable jobs, and the workers that run them."""
