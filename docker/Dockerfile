# Build from the repository's root: docker build -f docker/Dockerfile -t kibitz .
# Both images must have the same Node and C library, since native modules are copied from one to the other.
ARG BUILD_IMAGE=docker.io/library/node:24-bookworm
ARG RUN_IMAGE=docker.io/library/node:24-bookworm-slim

FROM ${BUILD_IMAGE} AS build
WORKDIR /app
COPY package.json package-lock.json ./
COPY scripts/setup.js scripts/
RUN node scripts/setup.js
COPY . .
RUN node scripts/setup.js server dashboard types \
  && npm prune --omit=dev --ignore-scripts --no-audit --no-fund \
  && rm -rf node_modules/better-sqlite3/deps node_modules/better-sqlite3/build/Release/obj*

FROM ${RUN_IMAGE}
# The slim image trusts no certificate authority. Node brings its own list, but native modules and tools use the system's.
RUN apt-get update && apt-get install -y --no-install-recommends ca-certificates tini && rm -rf /var/lib/apt/lists/*
WORKDIR /app
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/package.json package.json
COPY --from=build /app/bin bin
COPY --from=build /app/dist dist
COPY --from=build /app/libs/engines libs/engines
# The rest of the package, which `kibitz new` packs into a project.
COPY --from=build /app/examples examples
COPY --from=build /app/docs docs
COPY --from=build /app/monitoring monitoring
COPY --from=build /app/LICENSE LICENSE
COPY --from=build /app/NOTICE NOTICE
RUN ln -s /app/bin/kibitz.js /usr/local/bin/kibitz && install -d -o 1000 -g 1000 -m 700 /data

ENV NODE_ENV=production KIBITZ_HOST=0.0.0.0 KIBITZ_PORT=3000 KIBITZ_DATA=/data
USER 1000:1000
EXPOSE 3000
HEALTHCHECK --interval=10s --start-period=60s CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.KIBITZ_PORT}/readyz`).then((answer) => process.exit(answer.ok ? 0 : 1))"]
# As process 1, Kibitz would lose a SIGTERM that came while it was starting.
ENTRYPOINT ["tini", "--", "kibitz"]
CMD ["serve"]
