import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { freePort, needProgram, startDaemon } from '../../cluster/support/programs';
import { removeFolder, tempFolder } from '../../support/api';
import { ROOT } from './tools';

export const MONITORING = join(ROOT, 'monitoring');
export const RULES_FILE = join(MONITORING, 'alerts.yaml');
export const RULES: any[] = parse(readFileSync(RULES_FILE, 'utf8')).groups.flatMap(({ rules }) => rules);

export const prometheusProgram = (name: 'prometheus' | 'promtool') =>
  needProgram(name, 'Install Prometheus: apt-get install prometheus');

export type Prometheus = Awaited<ReturnType<typeof startPrometheus>>;

/** A real Prometheus on loopback, with our rules, that scrapes each job's servers. */
export async function startPrometheus(jobs: Record<string, { url: string }[]>) {
  const folder = tempFolder();
  const config = {
    global: { scrape_interval: '3s', evaluation_interval: '1s' },
    rule_files: [RULES_FILE],
    scrape_configs: Object.entries(jobs).map(([job_name, servers]) => ({
      job_name,
      static_configs: [{ targets: servers.map(({ url }) => new URL(url).host) }],
    })),
  };
  writeFileSync(join(folder, 'prometheus.yml'), JSON.stringify(config));
  const address = `127.0.0.1:${await freePort()}`;
  const daemon = startDaemon(prometheusProgram('prometheus'), [
    `--config.file=${folder}/prometheus.yml`,
    `--storage.tsdb.path=${folder}/data`,
    `--web.listen-address=${address}`,
  ]);

  async function get(path: string) {
    const { data, error } = (await (await fetch(`http://${address}/api/v1/${path}`)).json()) as any;
    if (error) throw new Error(`${decodeURIComponent(path)}: ${error}`);
    return data;
  }

  await daemon.ready(() => get('rules'));
  return {
    get,
    async query(expression: string): Promise<{ labels: Record<string, string>; value: number }[]> {
      const { result } = await get(`query?query=${encodeURIComponent(expression)}`);
      return result.map(({ metric, value }) => ({ labels: metric, value: Number(value[1]) }));
    },
    async remove() {
      await daemon.stop();
      removeFolder(folder);
    },
  };
}
