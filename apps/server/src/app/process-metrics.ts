import { statfs } from 'node:fs/promises';
import { Injectable } from '@nestjs/common';
import { Metrics } from '../runtime/metrics';
import { VERSION } from '../runtime/package';
import { Settings } from '../settings/settings';

/** The gauges that say what this process is and how full its disk is. */
@Injectable()
export class ProcessMetrics {
  constructor({ role, kafkaBrokers, storeUrl, data }: Settings, metrics: Metrics) {
    const labels = { role, version: VERSION, feed: kafkaBrokers ? 'kafka' : 'log' };
    const help = 'Always 1; its labels describe the process.';
    metrics.gauges('kibitz_info', help, ['role', 'version', 'feed'], () => [{ labels, value: 1 }]);
    if (storeUrl) return;
    metrics.gauge('kibitz_log_disk_used_ratio', "How full the data folder's disk is.", () => usedShare(data));
  }
}

/** As `df` counts it: the blocks that are kept for root are no room. */
async function usedShare(folder: string): Promise<number> {
  const disk = await statfs(folder).catch(() => null);
  if (!disk) return NaN;
  const used = disk.blocks - disk.bfree;
  return used / (used + disk.bavail);
}
