# A whole cluster on one machine, for trying it out. See docs/operate/kubernetes.md.
# Only the api is published. KurrentDB and Kafka run without authentication, on a network of their own.
name: kibitz

x-kibitz: &kibitz
  image: kibitz
  build:
    context: ..
    dockerfile: docker/Dockerfile
  pull_policy: never
  restart: unless-stopped
  read_only: true
  # An import checks its file here.
  volumes: [/tmp]
  cap_drop: [ALL]
  security_opt: ['no-new-privileges:true']
  stop_grace_period: 30s
  networks: [backend]
  environment:
    KIBITZ_STORE_URL: kurrentdb://kurrentdb:2113?tls=false
    KIBITZ_DATABASE_URL: postgres://kibitz:${POSTGRES_PASSWORD:?set it in docker/.env}@postgres:5432/kibitz
    KIBITZ_KAFKA_BROKERS: kafka:9092
    KIBITZ_DESIGNER_TOKEN: ${KIBITZ_DESIGNER_TOKEN:?set it in docker/.env}
  depends_on:
    kurrentdb: { condition: service_healthy }
    postgres: { condition: service_healthy }
    # Play does not wait for Kafka.
    kafka: { condition: service_started }

services:
  api:
    <<: *kibitz
    command: [serve, --role, api]
    networks: [backend, default]
    ports: ['127.0.0.1:3000:3000']

  projector:
    <<: *kibitz
    command: [serve, --role, projector]

  relay:
    <<: *kibitz
    command: [serve, --role, relay]

  kurrentdb:
    image: docker.kurrent.io/kurrent-latest/kurrentdb:26.0.3
    # There is no released image for Arm, where this runs in emulation.
    platform: linux/amd64
    restart: unless-stopped
    networks: [backend]
    expose: [2113]
    environment:
      KURRENTDB_CLUSTER_SIZE: 1
      KURRENTDB_INSECURE: 'true'
      KURRENTDB_TELEMETRY_OPTOUT: 'true'
    volumes: ['kurrentdb:/var/lib/kurrentdb']
    healthcheck:
      test: [CMD, curl, --fail, --silent, 'http://127.0.0.1:2113/health/live']
      interval: 5s
      start_period: 60s

  kafka:
    image: docker.io/apache/kafka:4.3.0
    restart: unless-stopped
    networks: [backend]
    expose: [9092]
    environment:
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_LISTENERS: PLAINTEXT://:9092,CONTROLLER://localhost:9093
      KAFKA_ADVERTISED_LISTENERS: PLAINTEXT://kafka:9092
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: PLAINTEXT:PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@localhost:9093
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_LOG_DIRS: /var/lib/kafka/data/logs
    volumes: ['kafka:/var/lib/kafka/data']

  postgres:
    image: docker.io/library/postgres:17-bookworm
    restart: unless-stopped
    networks: [backend]
    expose: [5432]
    environment:
      POSTGRES_USER: kibitz
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in docker/.env}
    volumes: ['postgres:/var/lib/postgresql/data']
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, kibitz]
      interval: 5s
      start_period: 60s

networks:
  backend:
    internal: true

volumes:
  kurrentdb:
  kafka:
  postgres:
