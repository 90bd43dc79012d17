# From the repository's root: docker build -f docker/Dockerfile -t korok-server .

FROM docker.io/library/rust:1.95-slim-bookworm AS build
WORKDIR /src
COPY . .
RUN docker/assemble /out

FROM scratch
COPY --from=build /out/korok-server /korok-server
COPY --from=build /out/web /web
COPY --from=build --chown=10001:10001 /out/data /data
USER 10001:10001
ENV KOROK_DATA=/data PATH=/
VOLUME /data
EXPOSE 24620/udp 24620/tcp
HEALTHCHECK --interval=30s --timeout=10s --start-period=5s CMD ["/korok-server", "status", "127.0.0.1"]
ENTRYPOINT ["/korok-server"]
