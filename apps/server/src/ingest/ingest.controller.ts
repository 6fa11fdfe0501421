import { Controller, Module, type OnModuleDestroy } from '@nestjs/common';
import { isoTime } from '#game/time';
import * as routes from '#protocol/results';
import { parDeclaredBy } from '../analytics/par/scorer';
import { CodedError, shuttingDown } from '../errors';
import { Endpoint, Input, type Answer } from '../http/endpoint';
import type { Asked, Caller } from '../players/caller';
import { Projections } from '../projections/projections';
import { Clock } from '../runtime/clock';
import { offsetOf } from '../runtime/cursor';
import { gameNamed, reportedGame } from '../runtime/games';
import { LIMITS } from '../settings/limits';
import { previewFile } from '../tables/preview';
import { readPars } from '../tables/read-pars';
import { Workers } from '../workers/workers';
import { ingestsQuery } from './queries';
import { ingestPost, ingestUpload, withdrawIngest, type Job } from './tasks';

/** The ways in for play from elsewhere. The work is done in the `ingest` lane. */
@Controller()
export class IngestController implements OnModuleDestroy {
  private readonly stopping = new AbortController();
  private uploading = false;

  constructor(
    private readonly workers: Workers,
    private readonly projections: Projections,
    private readonly clock: Clock,
  ) {}

  onModuleDestroy(): void {
    this.stopping.abort();
  }

  @Endpoint(routes.postResults)
  async post(@Input() { params, body, caller }: Asked<typeof routes.postResults>): Answer<typeof routes.postResults> {
    const job = this.jobFor(params.game, caller);
    if (body.results.length > LIMITS.resultsPerPost) {
      const detail = `A post may hold ${LIMITS.resultsPerPost} results. Send several, or use \`kibitz ingest\`.`;
      throw new CodedError('too-large', 'too-large', detail);
    }
    const { rows, added } = await this.workers.run(ingestPost, { ...job, results: body.results });
    return { added, duplicates: rows - added };
  }

  @Endpoint(routes.previewResults)
  preview(@Input() { params, body }: Asked<typeof routes.previewResults>): Answer<typeof routes.previewResults> {
    reportedGame(params.game);
    return this.workers.run(previewFile, body);
  }

  /** One at a time, so that the lane keeps a thread for posts. It goes on if its client leaves. */
  @Endpoint(routes.ingestFile)
  async upload(
    @Input() { params, query, body, caller }: Asked<typeof routes.ingestFile>,
  ): Answer<typeof routes.ingestFile> {
    const upload = { ...query, ...this.jobFor(params.game, caller), bytes: body };
    if (this.uploading) {
      throw new CodedError('unavailable', 'busy', 'Another file is being ingested. Try again when it is done.', 5);
    }
    this.uploading = true;
    const { signal } = this.stopping;
    try {
      return await this.workers.run(ingestUpload, upload, signal);
    } catch (error) {
      throw signal.aborted ? shuttingDown() : error;
    } finally {
      this.uploading = false;
    }
  }

  @Endpoint(routes.listIngests)
  list(@Input() { params, query }: Asked<typeof routes.listIngests>): Answer<typeof routes.listIngests> {
    const { cursor, ...asked } = query;
    const before = cursor === undefined ? undefined : offsetOf(cursor);
    return this.projections.query(ingestsQuery, { game: reportedGame(params.game).id, before, ...asked });
  }

  @Endpoint(routes.withdrawIngest)
  async withdraw(
    @Input() { params, caller }: Asked<typeof routes.withdrawIngest>,
  ): Answer<typeof routes.withdrawIngest> {
    const job = { ...this.jobFor(params.game, caller), id: params.id };
    const [ingest] = (await this.projections.query(ingestsQuery, { ...job, limit: 1 })).items;
    if (!ingest) throw new CodedError('missing', 'ingest-not-found', 'This game has no ingest with this id.');
    if (ingest.state === 'withdrawn') return ingest;
    await this.workers.run(withdrawIngest, job);
    return { ...ingest, state: 'withdrawn', updatedAt: isoTime(job.now) };
  }

  @Endpoint(routes.readParsFile)
  async pars(@Input() { params, body }: Asked<typeof routes.readParsFile>): Answer<typeof routes.readParsFile> {
    parDeclaredBy(gameNamed(params.game));
    return { pars: await this.workers.run(readPars, body) };
  }

  private jobFor(game: string, { actor }: Caller): Job {
    return { game: reportedGame(game).id, by: actor.id, now: this.clock.now() };
  }
}

@Module({ controllers: [IngestController] })
export class IngestModule {}
