"""Health, readiness and metrics, for `serve` and each worker."""
