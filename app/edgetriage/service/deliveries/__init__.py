"""Takes in webhook deliveries, and finds the ones that never arrived."""
