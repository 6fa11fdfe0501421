import { setTimeout as sleep } from 'node:timers/promises';
import { Controller, Get, Header, NotFoundException, Optional } from '@nestjs/common';
import { HttpAdapterHost } from '@nestjs/core';
import { ApiOkResponse, ApiOperation, ApiServiceUnavailableResponse } from '@nestjs/swagger';
import { HealthCheckService, type HealthCheckResult } from '@nestjs/terminus';
import { sql } from 'kysely';
import { CodedError } from '../errors';
import { AccountsDatabase } from '../players/accounts-database';
import { Metrics } from '../runtime/metrics';
import { Settings } from '../settings/settings';
import { EventStore } from '../store/event-store';

const PROBE_TIMEOUT_MS = 2000;

@Controller()
export class HealthController {
  draining = false;

  constructor(
    private readonly health: HealthCheckService,
    private readonly http: HttpAdapterHost,
    private readonly store: EventStore,
    private readonly registry: Metrics,
    private readonly settings: Settings,
    /** Only the roles that serve players have them. */
    @Optional() private readonly accounts?: AccountsDatabase,
  ) {
    registry.gauge('kibitz_ready', '1 while /readyz answers 200.', async () => Number(!(await this.obstacle())));
  }

  @Get('healthz')
  @ApiOperation({ operationId: 'getHealth', summary: 'The process is alive', security: [] })
  @ApiOkResponse({ description: 'It is', schema: { type: 'object' } })
  alive(): Promise<HealthCheckResult> {
    return this.health.check([]);
  }

  @Get('readyz')
  @ApiOperation({ operationId: 'getReadiness', summary: 'The process can take traffic', security: [] })
  @ApiOkResponse({ description: 'It can', schema: { type: 'object' } })
  @ApiServiceUnavailableResponse({ description: 'It cannot, and `detail` says why' })
  async ready(): Promise<HealthCheckResult> {
    const obstacle = await this.obstacle();
    if (obstacle) throw new CodedError('unavailable', 'not-ready', obstacle);
    return this.health.check([() => ({ log: { status: 'up' } })]);
  }

  @Get('metrics')
  @Header('content-type', Metrics.PROMETHEUS_CONTENT_TYPE)
  @ApiOperation({ operationId: 'getMetrics', summary: 'Prometheus metrics', security: [] })
  @ApiOkResponse({ description: 'The text format', content: { 'text/plain': { schema: { type: 'string' } } } })
  metrics(): Promise<string> {
    if (this.settings.metricsPort) throw new NotFoundException();
    return this.registry.metrics();
  }

  /** Why the process is not ready; null when it is. Kafka and the projections have no say: play needs neither. */
  private async obstacle(): Promise<string | null> {
    if (this.draining) return 'The server is stopping.';
    // The metrics' own port opens first.
    if (!this.http.listening) return 'The server is starting.';
    const obstacles = await Promise.all([
      probe('The event log', 'read', this.store.head()),
      this.accounts?.dialect === 'postgres' ? probe('The database', 'written', writeNothing(this.accounts)) : null,
    ]);
    return obstacles.find((obstacle) => obstacle !== null) ?? null;
  }
}

function probe(subject: string, use: 'read' | 'written', asked: Promise<unknown>): Promise<string | null> {
  const answered = asked.then(
    () => null,
    () => `${subject} cannot be ${use}.`,
  );
  return Promise.race([answered, sleep(PROBE_TIMEOUT_MS, `${subject} does not answer.`, { ref: false })]);
}

/** It takes the pool that players' requests take, and a standby refuses it. */
function writeNothing({ db }: AccountsDatabase): Promise<unknown> {
  return db.updateTable('pairing').set({ revision: 0 }).where(sql.lit(false)).execute();
}
