import { sql } from 'kysely';
import { clusteredShare } from '#analytics/index';
import { SECONDARIES, type Secondary } from '#engines/collapse/board';
import { MAX_GATE_STARS } from '#engines/collapse/rules';
import { MAX_STARS } from '#engines/collapse/stars';
import type { Chart, Figure, Section } from '#protocol/figures';
import { countWhere, total } from '../../analytics/aggregates';
import { within } from '../../analytics/filter';
import type { Bonuses } from '../../analytics/game-analytics';
import { approaches, careers, gatesOf, heldShare } from './gates';
import type { Result } from './result';
import { mergesSlice, standingSlice, starsSlice } from './slices';
import type { CollapseCard, CollapseInquiry } from './tables';

const VERSIONS_SHOWN = 3;
const STAR_SERIES = ['Not solved', 'One star', 'Two stars', 'Three stars'];

interface LevelCount extends Record<Secondary, number> {
  readonly rules_version: number;
  readonly level: string;
  readonly stars: number;
  readonly attempts: number;
}

/** For the version at each index: a player's attempts under it, and how many earned three stars. */
type PlayerCount = Readonly<Record<`${'trials' | 'successes'}${number}`, number>>;

export async function collapseBonuses(inquiry: CollapseInquiry): Promise<Bonuses> {
  const attempts = inquiry.db.selectFrom('collapse_attempts').where(within(inquiry.filter));
  const counts: LevelCount[] = await attempts
    .select(({ fn }) => ['rules_version', 'level', 'stars', fn.countAll<number>().as('attempts')])
    .select([total('purple').as('purple'), total('orange').as('orange'), total('green').as('green')])
    .groupBy(['rules_version', 'level', 'stars'])
    .execute();
  const played = [...new Set(counts.map(({ rules_version }) => rules_version))].sort((a, b) => b - a);
  // A column for each version keeps the rows in their stored order, which saves a sort.
  const players = (await attempts
    .select('player_id')
    .select(
      played
        .slice(0, VERSIONS_SHOWN)
        .flatMap((version, index) => [
          countWhere(sql`rules_version = ${version}`).as(`trials${index}`),
          countWhere(sql`rules_version = ${version} and stars = ${MAX_STARS}`).as(`successes${index}`),
        ]),
    )
    .groupBy('player_id')
    .orderBy('player_id')
    .execute()) as PlayerCount[];
  return {
    matches: sum(counts, 'attempts'),
    players: players.length,
    sections: [
      starsSection(inquiry.levels, played, counts, players),
      mergesSection(inquiry.levels, counts),
      gatesSection(inquiry, await careers(inquiry)),
    ],
  };
}

function sum(counts: readonly LevelCount[], column: Secondary | 'attempts'): number {
  return counts.reduce((all, count) => all + count[column], 0);
}

/** Stars depend on the par, so versions of the rules are shown apart. */
function starsSection(
  cards: readonly CollapseCard[],
  played: readonly number[],
  counts: readonly LevelCount[],
  players: PlayerCount[],
): Section {
  const versions = played.slice(0, VERSIONS_SHOWN);
  const figures = versions.map((version, index): Figure => ({
    key: `three-stars:v${version}`,
    label: `Three stars under rules version ${version}`,
    unit: 'share',
    of: 'attempts',
    ...clusteredShare(
      players.map((own) => ({ successes: own[`successes${index}`] ?? 0, trials: own[`trials${index}`] ?? 0 })),
    ),
    slice: starsSlice.of({ version, stars: MAX_STARS }),
  }));
  const charts = versions.map((version): Chart => {
    const own = counts.filter(({ rules_version }) => rules_version === version);
    const bars = cards.flatMap(({ level }) =>
      [3, 2, 1, 0].map((stars) => ({
        label: level,
        series: STAR_SERIES[stars],
        value: own.find((count) => count.level === level && count.stars === stars)?.attempts ?? 0,
        slice: starsSlice.of({ level, version, stars }),
      })),
    );
    const label = `Stars per level under rules version ${version}`;
    const axes = { unit: 'count', of: 'attempts', xLabel: 'Level', yLabel: 'Attempts', layout: 'stacked' } as const;
    return { key: `stars:v${version}`, label, ...axes, n: sum(own, 'attempts'), bars };
  });
  const older = played.length > versions.length ? ' Filter by rules version to see an older one.' : '';
  const description = `Every attempt, retries included, with the stars that it earned at the time.${older}`;
  return { key: 'stars', title: 'Stars', description, figures, charts };
}

function mergesSection(cards: readonly CollapseCard[], counts: readonly LevelCount[]): Section {
  const levels = cards.filter(({ content }) => content.board.merging).map(({ level }) => level);
  const own = counts.filter(({ level }) => levels.includes(level));
  const n = sum(own, 'attempts');
  const named = (color: Secondary): string => color.charAt(0).toUpperCase() + color.slice(1);
  const measured = { unit: 'count', of: 'attempts', n } as const;
  const figures = SECONDARIES.map((color): Figure => {
    const slice = mergesSlice.of({ color });
    return { key: `merges:${color}`, label: `${named(color)} merges`, ...measured, value: sum(own, color), slice };
  });
  const bars = levels.flatMap((level) => {
    const there = own.filter((count) => count.level === level);
    return SECONDARIES.map((color) => {
      return { label: level, series: named(color), value: sum(there, color), slice: mergesSlice.of({ color, level }) };
    });
  });
  const axes = { xLabel: 'Level', yLabel: 'Merges', layout: 'stacked' } as const;
  const chart = { key: 'merges', label: 'Merges by colour', ...measured, ...axes, bars };
  return { key: 'merges', title: 'Merges', description: 'Undone merges count too.', figures, charts: [chart] };
}

function gatesSection({ levels, rules }: CollapseInquiry, players: readonly Result[][]): Section {
  const section: Section = {
    key: 'gates',
    title: 'Star gates',
    description: 'Of the players who began within the filter and have played the world whose stars lead to the gate.',
    figures: [],
    charts: [],
  };
  for (const gate of gatesOf(levels, rules).filter(({ needs }) => needs > 0)) {
    const { key, name, needs, firstWorld, lastWorld } = gate;
    const coming = approaches(players, gate, ({ stars }) => stars);
    const enough = Math.ceil(needs / MAX_STARS);
    const all = {
      firstWorld,
      lastWorld,
      minStars: 0,
      maxStars: MAX_GATE_STARS,
      minSolved: 0,
      maxSolved: MAX_GATE_STARS,
    };
    const held = { ...all, maxStars: needs - 1 };
    const groups = [
      ['Have the stars', { ...all, minStars: needs }],
      ['Solved enough levels, too few stars', { ...held, minSolved: enough }],
      ['Solved too few levels', { ...held, maxSolved: enough - 1 }],
    ] as const;
    const bars = groups.map(([label, group]) => {
      const inside = coming.filter(
        ({ stars, solved }) =>
          stars >= group.minStars && stars <= group.maxStars && solved >= group.minSolved && solved <= group.maxSolved,
      );
      return { label, value: inside.length, slice: standingSlice.of(group) };
    });
    const slice = standingSlice.of(held);
    section.figures.push({
      key,
      label: `Held at ${name}`,
      unit: 'share',
      of: 'players',
      ...heldShare(coming, gate),
      slice,
    });
    const axes = { unit: 'count', of: 'players', xLabel: 'Standing', yLabel: 'Players', layout: 'rows' } as const;
    section.charts.push({ key, label: `${name} opens at ${needs} stars`, ...axes, n: coming.length, bars });
  }
  return section;
}
