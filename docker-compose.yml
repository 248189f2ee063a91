# The large deployment. Copy deploy/example.env to .env first: see docs/hosts/deployment.md.
# A club needs only deploy/small/compose.yml: see docs/hosts/online.md.
name: frenetic

x-service: &service
  restart: unless-stopped
  logging:
    driver: json-file
    options: {max-size: 10m, max-file: "5"}

x-settings: &settings
  FRENETIC_PRODUCTION: "1"
  SITE_URL: &address https://${SITE_HOST:?set SITE_HOST in .env}
  SECRET_KEY: ${SECRET_KEY:?set SECRET_KEY in .env}
  DATABASE_URL: postgres://frenetic:${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD in .env}@postgres:5432/frenetic
  REDIS_URL: redis://:${REDIS_PASSWORD:?set REDIS_PASSWORD in .env}@redis:6379/0
  # Any private address: Docker chooses the proxy's, and `web` publishes no port.
  TRUSTED_PROXIES: ${TRUSTED_PROXIES:-127.0.0.0/8,10.0.0.0/8,172.16.0.0/12,192.168.0.0/16,fc00::/7}
  FRENETIC_PROXY_HOST: proxy
  # These are passed on if .env has them.
  ALLOWED_HOSTS:
  EMAIL_FROM:
  EMAIL_URL:
  FRENETIC_BACKUP_DIR:
  FRENETIC_BACKUPS:
  LOG_LEVEL:
  METRICS_TOKEN:
  PUSH_SERVICES:
  SSL_CERT_FILE:
  TWO_FACTOR_KEY:
  VAPID_PRIVATE_KEY:
  VISITOR_HEADER:
  WEBHOOK_SERVICES:

x-app: &app
  <<: *service
  build: .
  user: "10001"
  init: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  environment: *settings
  volumes: ["data:/data"]  # for the nightly backups
  depends_on:
    migrate: {condition: service_completed_successfully}
    redis: {condition: service_healthy}

x-celery: &celery
  <<: *app
  environment:
    <<: *settings
    FRENETIC_ALIVE_FILE: /tmp/alive
  healthcheck:
    # Not `celery inspect ping`, which starts a whole Django each time and cannot ask beat.
    test: [CMD-SHELL, "find /tmp/alive -mmin -1 | grep -q ."]
    interval: 30s
    timeout: 5s
    start_period: 30s

x-database: &database
  entrypoint: [sh, /postgres-volume]
  volumes: ["postgres:/var/lib/postgresql", "./deploy/postgres-volume:/postgres-volume:ro"]

services:
  postgres:
    <<: [*service, *database]
    # The tag names Debian's release too, since another may sort text differently from the indexes.
    image: postgres:18-trixie
    command: [postgres, -c, max_connections=200, -c, shared_buffers=256MB,
              # Its log would otherwise quote rows and statements, and so hands and seeds.
              -c, log_error_verbosity=terse, -c, log_min_error_statement=panic]
    environment:
      POSTGRES_USER: frenetic
      POSTGRES_DB: frenetic
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD in .env}
    shm_size: 256mb
    stop_grace_period: 1m
    healthcheck:
      # By TCP, because the server that sets up a new volume listens only on its socket.
      test: [CMD, pg_isready, --quiet, --host, 127.0.0.1, --username, frenetic]
      interval: 10s
      timeout: 5s
      start_period: 1m

  # Only deploy/upgrade-postgres runs this. The image is the one that wrote the old files.
  postgres-15:
    <<: *database
    image: postgres:15
    profiles: [upgrade]
    command: [dump]
    network_mode: none

  redis:
    <<: *service
    image: redis:7.4-bookworm
    # It keeps nothing: the database is the schedule, and sockets catch up by themselves.
    command: [redis-server, --save, "", --appendonly, "no",
              --requirepass, "${REDIS_PASSWORD:?set REDIS_PASSWORD in .env}"]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?set REDIS_PASSWORD in .env}
    healthcheck:
      test: [CMD-SHELL, "redis-cli ping | grep -q PONG"]
      interval: 10s
      timeout: 5s

  migrate:
    <<: *app
    command: [frenetic, migrate, --no-input]
    restart: "no"
    depends_on:
      postgres: {condition: service_healthy}

  web:
    <<: *app
    command: [frenetic, serve, --host, 0.0.0.0, --port, "8000", --no-migrate]
    deploy:
      replicas: ${WEB_REPLICAS:-2}
    healthcheck:
      test: [CMD, curl, --fail, --silent, "http://127.0.0.1:8000/readyz"]
      interval: 10s
      timeout: 5s
      start_period: 30s

  worker:
    <<: *celery
    command: [celery, -A, frenetic, --quiet, worker, --concurrency, "${WORKER_PROCESSES:-4}",
              --without-gossip, --without-mingle, --without-heartbeat]
    cpu_shares: 128  # an eighth of the usual, so that reviews yield to play on a busy machine
    stop_grace_period: 30s

  beat:
    <<: *celery
    command: [celery, -A, frenetic, --quiet, beat]

  proxy:
    <<: *service
    image: caddy:2.11-alpine
    command: [caddy, run, --config, /etc/caddy/Caddyfile]
    environment:
      SITE_URL: *address
      WEB_HOST: web
    networks: [default, visitors]
    ports: ["80:80", "443:443"]
    volumes: ["./deploy/Caddyfile:/etc/caddy/Caddyfile:ro", "certificates:/data"]
    depends_on:
      web: {condition: service_healthy}
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:2020/"]
      interval: 30s
      timeout: 5s

networks:
  # Without IPv6 here, Docker would relay all such visitors from one address, to share its limits.
  visitors:
    enable_ipv6: true
    ipam:
      config: [{subnet: "fd6b:1c0e:93a7::/64"}]  # Docker before 27 cannot choose one

volumes:
  postgres:
  data:
  certificates:
