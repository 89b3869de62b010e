"""See the service's queues, and retry the jobs that were parked."""
