import { counted } from '#game/issue-words';
import { isoTime } from '#game/time';
import type { Mark } from '#protocol/figures';
import type { Experiment } from './experiment';
import type { GameCatalog, PublishedRules } from './game-catalog';

type Timed = Omit<Mark, 'at'> & { at: number };

/** What has changed for players since the game was first published, the oldest first. */
export function marksOf({ history, levelChanges, experiments }: GameCatalog): Mark[] {
  const levels = levelChanges
    .filter(({ version, versionBefore }) => version === versionBefore)
    .map(({ at, levels }): Timed => ({
      at,
      kind: 'levels',
      label: `${counted(levels.length, 'level')} changed`,
      note: '',
    }));
  return [...experiments.flatMap(experimentMarks), ...history.slice(1).flatMap(rulesMark), ...levels]
    .sort((one, other) => one.at - other.at)
    .map((mark) => ({ ...mark, at: isoTime(mark.at) }));
}

function rulesMark({ at, version, note, arm, schedule }: PublishedRules): Timed[] {
  if (arm) return [];
  if (!schedule) return [{ at, kind: 'rules', label: `Version ${version}`, note }];
  return [{ at, kind: 'schedule', label: `Scheduled ${schedule.edge}, version ${version}`, note }];
}

function experimentMarks({ at, stoppedAt, name: note }: Experiment): Timed[] {
  const started: Timed = { at, kind: 'experiment', label: 'Experiment started', note };
  return stoppedAt === null ? [started] : [started, { ...started, at: stoppedAt, label: 'Experiment stopped' }];
}
