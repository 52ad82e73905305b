# Neo4j with Graph Data Science, and the API. docs/operations.md says how to start them.
name: synograph

services:
  neo4j:
    build: { context: ., target: database }
    environment:
      NEO4J_AUTH: neo4j/${SYNOGRAPH_NEO4J_PASSWORD:?set it in .env, to 8 or more letters and digits}
      NEO4J_dbms_security_procedures_unrestricted: gds.*
      NEO4J_dbms_security_procedures_allowlist: gds.*
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_server_memory_heap_max__size: ${SYNOGRAPH_HEAP:-2g}
      NEO4J_server_memory_pagecache_size: ${SYNOGRAPH_PAGE_CACHE:-1g}
    ports:
      - 127.0.0.1:7474:7474
      - 127.0.0.1:7687:7687
    volumes:
      - data:/data
      - logs:/logs
    healthcheck:
      test: [CMD, wget, --no-proxy, --quiet, --output-document=/dev/null, "http://127.0.0.1:7474"]
      interval: 10s
      start_period: 5m # recovery after a crash can take minutes
    stop_grace_period: 1m
    restart: unless-stopped

  api:
    build: { context: ., target: api }
    depends_on:
      neo4j: { condition: service_healthy }
    environment:
      SYNOGRAPH_NEO4J_URI: neo4j://neo4j:7687
      SYNOGRAPH_NEO4J_PASSWORD: ${SYNOGRAPH_NEO4J_PASSWORD:?set it in .env}
      SYNOGRAPH_TOKEN: ${SYNOGRAPH_TOKEN:?set it in .env}
      SYNOGRAPH_WORKERS: ${SYNOGRAPH_WORKERS:-1}
      SYNOGRAPH_PRIVATE: ${SYNOGRAPH_PRIVATE:-false}
      SYNOGRAPH_RECONCILE: ${SYNOGRAPH_RECONCILE:-false}
      SYNOGRAPH_ALLOWED_HOSTS: ${SYNOGRAPH_ALLOWED_HOSTS:-api}
      SYNOGRAPH_CORS_ORIGINS: ${SYNOGRAPH_CORS_ORIGINS:-}
      FORWARDED_ALLOW_IPS: ${FORWARDED_ALLOW_IPS:-127.0.0.1}
    ports:
      - 127.0.0.1:8000:8000
    volumes:
      - cache:/home/synograph/.cache # models and their cached outputs
    init: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    stop_grace_period: 35s # longer than a request may take
    restart: unless-stopped

volumes:
  data:
  logs:
  cache:
