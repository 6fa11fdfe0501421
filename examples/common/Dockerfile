# The full image can compile SQLite, where there is no ready-made build of it.
FROM docker.io/library/node:24-bookworm AS build
WORKDIR /app
COPY . .
RUN npm install --omit=dev --no-audit --no-fund

FROM docker.io/library/node:24-bookworm-slim
# The slim image trusts no certificate authority. Node brings its own list, but native modules and tools use the system's.
RUN apt-get update && apt-get install -y --no-install-recommends ca-certificates tini && rm -rf /var/lib/apt/lists/*
WORKDIR /app
COPY --from=build /app .
RUN install -d -o 1000 -g 1000 -m 700 /data

ENV NODE_ENV=production PATH=/app/node_modules/.bin:$PATH KIBITZ_HOST=0.0.0.0 KIBITZ_PORT=3000 KIBITZ_DATA=/data
USER 1000:1000
EXPOSE 3000
# As process 1, Kibitz would lose a SIGTERM that came while it was starting.
ENTRYPOINT ["tini", "--", "kibitz"]
CMD ["serve"]
