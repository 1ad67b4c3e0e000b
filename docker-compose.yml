# Two nodes behind a proxy, on http://127.0.0.1:8000, and a worker. See docs/hosting.md.
name: gravline

x-gravline: &gravline
  build: .
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  networks: [inside]
  environment:
    GRAVLINE_DATABASE_URL: postgresql://gravline@postgres:5432/gravline
    PGPASSWORD: ${POSTGRES_PASSWORD:-gravline}
    GRAVLINE_REDIS_URL: redis://redis:6379/0
    GRAVLINE_TRUSTED_PROXIES: ${GRAVLINE_TRUSTED_PROXIES:-1}
    # From your shell or .env. An empty setting takes its default.
    GRAVLINE_DATABASE_TIMEOUT_S: ${GRAVLINE_DATABASE_TIMEOUT_S:-}
    GRAVLINE_RATE_LIMIT: ${GRAVLINE_RATE_LIMIT:-}
    GRAVLINE_MAX_WAITERS: ${GRAVLINE_MAX_WAITERS:-}
    GRAVLINE_QUOTA_MB: ${GRAVLINE_QUOTA_MB:-}
    GRAVLINE_QUOTA_PLAYERS: ${GRAVLINE_QUOTA_PLAYERS:-}
    GRAVLINE_QUOTA_DOCUMENTS: ${GRAVLINE_QUOTA_DOCUMENTS:-}
    GRAVLINE_QUOTA_GAMES: ${GRAVLINE_QUOTA_GAMES:-}
    GRAVLINE_QUOTA_READ_TOKENS: ${GRAVLINE_QUOTA_READ_TOKENS:-}
    GRAVLINE_QUOTA_SIMULATION_WORK: ${GRAVLINE_QUOTA_SIMULATION_WORK:-}
    GRAVLINE_WEBHOOKS: ${GRAVLINE_WEBHOOKS:-}
    GRAVLINE_GUESTS: ${GRAVLINE_GUESTS:-}
    GRAVLINE_GUESTS_PER_ADDRESS: ${GRAVLINE_GUESTS_PER_ADDRESS:-}
    GRAVLINE_GUESTS_IN_ALL: ${GRAVLINE_GUESTS_IN_ALL:-}
    GRAVLINE_LOG_LEVEL: ${GRAVLINE_LOG_LEVEL:-}
    GRAVLINE_METRICS_TOKEN: ${GRAVLINE_METRICS_TOKEN:-}

services:
  postgres:
    image: postgres:17
    restart: unless-stopped
    networks: [inside]
    environment:
      POSTGRES_USER: gravline
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-gravline}
    volumes: ["data:/var/lib/postgresql/data"]
    healthcheck:
      # Over TCP: while it first sets itself up, it answers on its socket only.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, gravline]
      interval: 2s
      retries: 60

  redis:
    image: redis:7-alpine
    restart: unless-stopped
    networks: [inside]
    command: [redis-server, --save, "", --maxmemory, 64mb, --maxmemory-policy, volatile-ttl]

  migrate:
    <<: *gravline
    command: [gravline, migrate]
    healthcheck: {disable: true}
    depends_on:
      postgres: {condition: service_healthy}

  gravline:
    <<: *gravline
    command: [gravline, serve, --host, 0.0.0.0, --workers, "2", --no-worker]
    restart: unless-stopped
    stop_grace_period: 30s
    logging: {driver: local} # rotates
    deploy: {replicas: 2}
    depends_on:
      migrate: {condition: service_completed_successfully}
      redis: {condition: service_started}

  worker:
    <<: *gravline
    command: [gravline, worker, --processes, "2"]
    networks: [inside, outside] # it sends the webhooks
    restart: unless-stopped
    healthcheck: {disable: true} # it has no port; watch gravline_overdue_seconds
    logging: {driver: local}
    depends_on:
      migrate: {condition: service_completed_successfully}
      redis: {condition: service_started}

  proxy:
    image: nginx:1.28-alpine
    restart: unless-stopped
    networks: [inside, outside]
    ports: ["${PUBLISH:-127.0.0.1:8000}:8080"]
    volumes: ["./deploy/nginx.conf:/etc/nginx/conf.d/default.conf:ro"]
    depends_on:
      gravline: {condition: service_healthy}

networks:
  inside: {internal: true}
  outside: {}

volumes:
  data: {}
