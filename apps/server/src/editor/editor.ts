import { Injectable } from '@nestjs/common';
import type { Decision } from '#game/decide';
import type { Draft } from '#game/editing';
import type { Game } from '#game/game';
import { levelIdOf } from '#game/levels';
import { check, type Result } from '#game/refusal';
import { parsUnder } from '#game/rules';
import type { LevelReport } from '#protocol/catalog';
import type { Examination, getDraft, publishDraft, reorderLevels, suggestFixes } from '#protocol/editor';
import type { InputOf, ResponseOf } from '#protocol/route';
import { cardsOf } from '../analytics/analyst';
import { Catalog, findLevel } from '../catalog/catalog';
import { withLevels, type GameCatalog, type Level } from '../catalog/game-catalog';
import { LevelPublisher } from '../catalog/level-publisher';
import { planRevision } from '../catalog/revision';
import { CodedError, demand } from '../errors';
import type { Sender } from '../play/command';
import { Play } from '../play/play';
import { Workers } from '../workers/workers';
import { fixesTask } from './fixes';
import { reordered } from './order';
import { editingOf, examineTask, suggestPar, type Job } from './tasks';
import { refuseOverwrite, versionOf } from './versions';

/** Works on levels that are not yet published. It keeps nothing: a draft is the designer's browser's. */
@Injectable()
export class Editor {
  constructor(
    private readonly catalog: Catalog,
    private readonly publisher: LevelPublisher,
    private readonly play: Play,
    private readonly workers: Workers,
  ) {}

  async open(game: Game, id: string, copy: boolean): Promise<ResponseOf<typeof getDraft>> {
    const [editing, catalog] = [editingOf(game), await this.catalog.refresh(game)];
    const level = catalog.withdrawn.get(levelIdOf(game, id)) ?? findLevel(game, catalog, id);
    if (!copy) return { draft: editing.draftOf(level), baseVersion: versionOf(game, catalog, level.id) };
    return {
      draft: editing.copyOf(level, [...catalog.levels.values(), ...catalog.withdrawn.values()]),
      baseVersion: null,
    };
  }

  async examine(game: Game, draft: Draft, predict: boolean, signal: AbortSignal): Promise<Examination> {
    const catalog = await this.catalog.refresh(game);
    const job = jobOf(game, catalog, draft);
    const { verdict, fault, notes, complete, view, line, firstMoves, forecast } = await this.workers.run(
      examineTask,
      { ...job, predict },
      signal,
    );
    const id = typeof draft.id === 'string' || typeof draft.id === 'number' ? levelIdOf(game, String(draft.id)) : '';
    return {
      ...{ verdict, fault, notes, view, line, firstMoves, forecast },
      completed: complete?.draft ?? null,
      optimum: line?.length ?? null,
      suggestedPar: line && suggestPar(job.pars, line.length),
      version: versionOf(game, catalog, id),
    } as Examination;
  }

  /** The match keeps its level, as any does, so it plays on and replays though the draft is never published. */
  async playtest(game: Game, draft: Draft, sender: Sender, signal: AbortSignal): Promise<Result<Decision>> {
    const { level } = await this.complete(game, draft, signal);
    const catalog = this.catalog.current(game);
    const { rules } = planRevision(game, catalog, { kind: 'edit', levels: [level], prefer: 'file' });
    const offered = { ...withLevels(game, catalog, [level], { now: catalog.at }), rules: rules ?? catalog.rules };
    const options = demand(check(game.schemas.start, { level: level.id }, 'invalid-start'));
    return this.play.start(game, options, { ...sender, offered });
  }

  async publish(
    game: Game,
    by: string,
    { draft, baseVersion, prefer }: InputOf<typeof publishDraft>['body'],
    signal: AbortSignal,
  ): Promise<ResponseOf<typeof publishDraft>> {
    const { level, draft: completed } = await this.complete(game, draft, signal);
    const before = this.catalog.current(game).levels.get(level.id);
    const keepsPar = before && editingOf(game).draftOf(before).par === completed.par;
    const report = await this.publisher.uploadEdit(
      game,
      by,
      JSON.stringify(completed),
      prefer ?? (keepsPar ? 'tuned' : 'file'),
      (catalog, read) => refuseOverwrite(game, catalog, read, baseVersion),
    );
    return { ...report, version: versionOf(game, this.catalog.current(game), level.id) ?? 0 };
  }

  reorder(game: Game, by: string, order: InputOf<typeof reorderLevels>['body']): Promise<LevelReport> {
    return this.publisher.edit(game, by, (catalog) => reordered(game, catalog, order));
  }

  async fixes(game: Game, id: string, signal: AbortSignal): Promise<ResponseOf<typeof suggestFixes>> {
    const catalog = await this.catalog.refresh(game);
    const level = findLevel(game, catalog, id);
    const fixes = await this.workers.run(fixesTask, jobOf(game, catalog, editingOf(game).draftOf(level)), signal);
    return { ...fixes, baseVersion: versionOf(game, catalog, level.id) ?? 0 };
  }

  private async complete(game: Game, draft: Draft, signal: AbortSignal): Promise<{ level: Level; draft: Draft }> {
    const job = jobOf(game, await this.catalog.refresh(game), draft);
    const { verdict, fault, complete } = await this.workers.run(examineTask, { ...job, predict: false }, signal);
    if (complete) return complete;
    throw new CodedError('invalid', verdict === 'unsolvable' ? 'level-unsolvable' : 'invalid-level', fault ?? verdict);
  }
}

function jobOf(game: Game, { levels, library, rules }: GameCatalog, draft: Draft): Job {
  editingOf(game);
  const parOf = parsUnder(game, rules);
  const pars = cardsOf(game, library).flatMap((card) =>
    card.optimum && parOf(card) ? [[card.optimum, parOf(card)] as const] : [],
  );
  return { game: game.id, draft, published: [...levels.values()], pars };
}
