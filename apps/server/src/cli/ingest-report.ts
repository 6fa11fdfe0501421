import { counted } from '#game/issue-words';
import { getAttention, listParAdvice, type ParAdvice } from '#protocol/analytics';
import type { KibitzClient } from '#protocol/client/client';
import type { IngestSummary } from '#protocol/results';
import { describeBadRow } from '../ingest/check';

const LEVELS_NAMED = 10;
/** Each try waits a second for the read models. */
const TRIES = 60;

const percent = (share: number | null): string => `${Math.round(100 * (share ?? 0))}%`;

export function describeIngest(name: string, summary: IngestSummary, dryRun: boolean): string {
  const { id, rows, added, duplicates, skipped, erased, players, levels, badRows, warnings } = summary;
  const others = [
    duplicates > 0 ? counted(duplicates, 'duplicate') : [],
    skipped > 0 ? `${counted(skipped, 'bad row')} skipped` : [],
    erased > 0 ? `${counted(erased, 'row')} of erased players left out` : [],
  ].flat();
  const outcome = [`${dryRun ? 'Would add' : 'Added'} ${counted(added, 'attempt')}`, ...others].join('; ');
  return [
    `${name}: ${counted(rows, 'row')}, ${counted(players, 'player')}, ${counted(levels, 'level')}.`,
    `${outcome}.${id === null ? '' : ` This is ingest ${id}.`}`,
    ...badRows.map(describeBadRow),
    ...warnings,
  ].join('\n  ');
}

function listed(heading: string, lines: readonly string[]): string[] {
  const more = lines.length > LEVELS_NAMED ? [`And ${counted(lines.length - LEVELS_NAMED, 'more level')}.`] : [];
  return lines.length === 0 ? [] : [[heading, ...lines.slice(0, LEVELS_NAMED), ...more].join('\n  ')];
}

function describeChange({ level, currentPar, current, par, achieved, players }: ParAdvice): string {
  const today = currentPar === 0 ? '' : `par ${currentPar} is made by ${percent(current)}; `;
  return `${level}: ${today}par ${par} would be made by ${percent(achieved)} of ${counted(players, 'first attempt')}.`;
}

/** What the dashboard would draw attention to. */
export async function describeAdvice(client: KibitzClient, game: string, givenPars: string[]): Promise<string[]> {
  const params = { game };
  // The whole list would start a second thread, and add 45 MB to an ingest's peak.
  const ofSpikes = { params, query: { kind: 'spike' as const } };
  let attention = await client.call(getAttention, ofSpikes);
  for (let tries = 1; attention.behind && tries < TRIES; tries++) attention = await client.call(getAttention, ofSpikes);
  if (attention.behind) return ['The charts have yet to catch up.'];
  const spikes = attention.items;
  const { items, missingFields = [], target } = await client.call(listParAdvice, { params });
  const gap = ({ current }: ParAdvice): number => Math.abs((current ?? target) - target);
  const changes = items.filter(({ verdict }) => verdict === 'change').sort((one, other) => gap(other) - gap(one));
  const wrong = changes.filter(({ currentPar }) => currentPar > 0);
  const unset = changes.filter(({ currentPar }) => currentPar === 0);
  const played = new Set(items.map(({ level }) => level));
  return [
    ...listed(
      'These have a par, and match no level yet:',
      givenPars.filter((level) => !played.has(level)),
    ),
    ...listed(
      'Much harder than the levels around them:',
      spikes.map(
        ({ level, value, expected }) => `${level}: ${percent(value)} lose at first, against ${percent(expected)}.`,
      ),
    ),
    ...(missingFields.includes('moves')
      ? ['Par advice needs the field `moves`, which no attempt has.']
      : listed(
          `No par gives ${percent(target)}, since too few win at all:`,
          items
            .filter(({ verdict }) => verdict === 'unreachable')
            .map(({ level, solved }) => `${level}: ${percent(solved)} win at first.`),
        )),
    ...listed('These pars are wrong:', wrong.map(describeChange)),
    ...listed("Recommended pars; give today's with --pars to see which are wrong:", unset.map(describeChange)),
  ];
}
