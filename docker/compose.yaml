# docker compose -f docker/compose.yaml up -d
name: korok

services:
  server:
    build:
      context: ..
      dockerfile: docker/Dockerfile
    image: korok-server
    restart: unless-stopped
    ports:
      - "24620:24620/udp"
      - "24620:24620/tcp"
    volumes:
      - data:/data
    environment:
      # The container does not know the address that friends reach it at.
      KOROK_PUBLIC_ADDRESS: ${KOROK_PUBLIC_ADDRESS:-}
      KOROK_WEB: 0.0.0.0:24620
      KOROK_WEB_PAGE: ${KOROK_WEB_PAGE:-}
      KOROK_RELAY: ${KOROK_RELAY:-}
      KOROK_PASSWORD: ${KOROK_PASSWORD:-}
      KOROK_SEED: ${KOROK_SEED:-}
      KOROK_BOTS: ${KOROK_BOTS:-}
    # For the console: docker attach korok-server-1
    stdin_open: true
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

volumes:
  data:
