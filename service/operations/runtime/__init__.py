"""What keeps a running service fair and fast: caches, rates, waiting, retries and quotas."""
