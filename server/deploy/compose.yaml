# A server with the built-in heist, and bots to fill it:
#     docker compose -f server/deploy/compose.yaml up --build
# The server's log has the link to its inspector.
name: interlock

services:
  # Makes the key for connect tokens, the first time.
  keygen:
    build: ../..
    entrypoint: [sh, -c, test -e /data/connect.key || interlock keygen /data/connect.key]
    volumes:
      - keys:/data

  server:
    build: ../..
    depends_on:
      keygen: { condition: service_completed_successfully }
    environment:
      INTERLOCK_KEY_FILE: /keys/connect.key
      # These two are passed on if they are set. A world's path starts in the worlds volume.
      INTERLOCK_ADMIN_TOKEN:
      INTERLOCK_WORLD:
    ports:
      - "7777:7777/udp"
      - "127.0.0.1:7778:7778"
    volumes:
      - keys:/keys:ro
      - ../worlds:/worlds:ro
      - data:/data
      - recordings:/recordings
    read_only: true
    cap_drop: [ALL]
    restart: unless-stopped
    stop_grace_period: 30s

  bots:
    build: ../..
    depends_on:
      server: { condition: service_healthy }
    entrypoint: [interlock, bots]
    command: [--connect, "server:7777", --key-file, /keys/connect.key, --count, "8", --seconds, "600"]
    volumes:
      - keys:/keys:ro
    healthcheck: { disable: true }

volumes:
  keys:
  data:
  recordings:
