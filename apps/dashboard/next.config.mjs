import { fileURLToPath } from 'node:url';

/** @type {import('next').NextConfig} */
export default {
  output: 'export',
  trailingSlash: true,
  // Next fixes this at build time, so it is libs/protocol's BASE_PATH_MARK, which the server replaces.
  basePath: '/__kibitz_base_path__',
  agentRules: false,
  // `npm run typecheck` checks the types, so a first start need not wait for that.
  typescript: { ignoreBuildErrors: true },
  turbopack: { root: fileURLToPath(new URL('../..', import.meta.url)) },
  experimental: { cpus: 1, turbopackFileSystemCacheForBuild: true, turbopackSourceMaps: false },
};
