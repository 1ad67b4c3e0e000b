"""What keeps a running service fair and fast: caches, costs, waiting, retries and quotas."""
