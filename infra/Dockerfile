# One image for every service: `docker run swarmstage service state --nats nats://…`.
ARG NODE_IMAGE=node:24.16.0-trixie-slim

FROM ${NODE_IMAGE} AS build
WORKDIR /app
# Dependencies first, so that a change to the source does not install them again.
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts --no-audit --no-fund
COPY . .
# Packing builds, and leaves out what does not run.
RUN npm pack --loglevel=error \
  && tar -xzf swarmstage-*.tgz \
  && npm prune --omit=dev --ignore-scripts --no-audit --no-fund

FROM ${NODE_IMAGE}
WORKDIR /app
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/package/dist dist
COPY package.json LICENSE ./
COPY infra/ready.js infra/
# A new volume takes its owner from the folder that it covers.
RUN mkdir /data && chown node:node /data
# For `docker compose exec viewer-gateway swarmstage …`.
RUN ln -s /app/dist/cli/main.js /usr/local/bin/swarmstage
ENV NODE_ENV=production SWARMSTAGE_DATA_DIR=/data
USER node
EXPOSE 8080 14555/udp
ENTRYPOINT ["node", "/app/dist/cli/main.js"]
CMD ["--help"]
