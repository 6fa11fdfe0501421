// The thread in which `kibitz check` tries one game.

import { parentPort } from 'node:worker_threads';
import { checkGame } from '#game/check/check';
import { Findings, type Fault } from '#game/check/faults';
import { ReplayCheck } from '#game/check/replays';
import type { Game } from '#game/game';
import { streamCategory } from '#game/match-id';
import { placeIn } from '../loader/load-error';
import { evaluate } from '../runtime/game-source';
import { gameNamed } from '../runtime/games';
import { threadInput } from '../runtime/thread';
import type { Settings } from '../settings/settings';
import { openStore } from '../store/open-store';
import { logPages, streamPages } from '../store/read';
import { watchChance } from './chance';
import { CHECKED, isOwn, placeOf, type CheckJob, type News } from './job';

async function main({ id, source, content, effort, stored }: CheckJob): Promise<void> {
  const tell = (news: News): void => parentPort?.postMessage(news);
  const findings = new Findings(
    {
      begins: (setting, slow = false) => tell({ setting, slow }),
      sends: tell,
      tried: (line) => tell({ line }),
      found: (finding) => tell({ finding }),
    },
    (stack) => placeOf(source, stack),
  );

  // A library may well read the clock as it loads.
  let onChance = (fault: Fault): void => {
    const caller = placeIn(fault.stack ?? '', source?.inputs ?? []);
    if (caller && isOwn(caller.file)) findings.add({ ...findings.describe(fault), setting: 'as the game loads' });
  };
  watchChance((fault) => onChance(fault));
  // Not the hosted copy, which turns a throw into a refusal.
  const game = source ? (evaluate(source.code) as Game) : gameNamed(id);

  onChance = (fault) => {
    throw fault;
  };
  await checkGame(game, content, effort, findings).catch((error: unknown) => findings.add(findings.describe(error)));
  onChance = () => undefined;
  if (stored) await checkStored(game, stored, findings);
}

/** A stream at a time, so that memory does not grow with the log. */
async function checkStored(game: Game, settings: Settings, findings: Findings): Promise<void> {
  const [store, replays] = [await openStore(settings), new ReplayCheck(game, findings)];
  for await (const page of logPages(store)) {
    findings.listener.begins('reading the log', true);
    for (const { stream, revision } of page) {
      if (revision > 0 || streamCategory(stream) !== game.id) continue;
      for await (const appends of streamPages(store, stream)) for (const append of appends) replays.add(append);
    }
  }
  await store.close();
  replays.end();
}

// The exit ends the thread whatever timers the game has left.
void main(threadInput<CheckJob>()).then(() => process.exit(CHECKED));
