# KOROK_PUBLIC_ADDRESS=IP docker compose -f docker/relay.yaml up -d
name: korok-relay

services:
  relay:
    build:
      context: ..
      dockerfile: docker/Dockerfile
    image: korok-server
    restart: unless-stopped
    # For a relay with a name, mount its certificate, and add --tls-cert and --tls-key.
    command:
      - relay
      - --bind=0.0.0.0:24621
      - --public-address=${KOROK_PUBLIC_ADDRESS:?give the IP address of this machine}
      - --data=/data
    # Hole punching needs each client's real address and port, which a published port may hide.
    network_mode: host
    volumes:
      - data:/data
    environment:
      KOROK_RELAY_SECRET: ${KOROK_RELAY_SECRET:-}
    # The image's own check asks for a game.
    healthcheck:
      disable: true
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

volumes:
  data:
