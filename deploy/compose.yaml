# The service on PostgreSQL. docs/deploy.md has the steps.
name: edgetriage

x-database: &database
  EDGETRIAGE_DATABASE_URL: postgresql://edgetriage@postgres/edgetriage
  # Apart from the URL, so that it needs no escaping.
  PGPASSWORD: ${POSTGRES_PASSWORD:?put POSTGRES_PASSWORD in deploy/.env}

x-common: &common
  restart: unless-stopped
  init: true
  read_only: true
  cap_drop: [ALL]
  stop_grace_period: 60s
  configs:
    - source: settings
      target: /var/lib/edgetriage/edgetriage.toml
  depends_on:
    postgres:
      condition: service_healthy

x-with-github: &with-github
  <<: *common
  build:
    context: ..
    target: slim
  env_file: .env
  environment:
    <<: *database
    EDGETRIAGE_APP_PRIVATE_KEY_FILE: /run/secrets/app-key
  secrets: [app-key]
  security_opt: ["no-new-privileges:true"]
  networks: [database, outside]
  # Attachments are spooled here. A tmpfs would keep them in memory.
  volumes: [/tmp]

services:
  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: edgetriage
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    command: [postgres, -c, max_connections=200]
    healthcheck:
      # Over TCP: while it sets itself up, the image runs a server on the socket alone.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, edgetriage]
      interval: 5s
      retries: 24
    networks: [database]
    volumes: ["postgres:/var/lib/postgresql/data"]

  web:
    <<: *with-github
    command: [serve, --host, 0.0.0.0, --queue, recovery, --queue, chores]
    ports: ["127.0.0.1:8000:8000"]

  worker:
    <<: *with-github
    command: [worker, --queue, issues]
    healthcheck:
      disable: true
    deploy:
      replicas: 2

  # Runs reporters' code. It has no GitHub credentials and no route to the outside.
  sandbox:
    <<: *common
    profiles: [sandbox]
    image: edgetriage:sandbox
    build:
      context: ..
      target: sandbox
    environment: *database
    security_opt:
      - no-new-privileges:true
      # Docker's defaults stop bubblewrap from making namespaces and mounting /proc.
      - seccomp=unconfined
      - apparmor=unconfined
      - systempaths=unconfined
    mem_limit: 6g
    pids_limit: 512
    networks: [database]
    tmpfs: [/tmp]
    volumes: ["runtimes:/var/lib/edgetriage/runtimes:ro"]

configs:
  settings:
    file: edgetriage.toml

secrets:
  app-key:
    file: edgetriage-app.pem

networks:
  database:
    internal: true
  outside:

volumes:
  postgres:
  runtimes:
