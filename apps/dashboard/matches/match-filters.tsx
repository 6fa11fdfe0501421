import { X } from 'lucide-react';
import { useSearchParams } from 'next/navigation';
import type { ReactNode } from 'react';
import { POPULATIONS } from '#game/game';
import { listLevels } from '#protocol/catalog';
import { listMatches } from '#protocol/match-list';
import { setUrl, useUrlText } from '@/browser/url';
import { useApi } from '@/data/api';
import { useSession } from '@/data/session';
import { gameOption, useGame, useGames, useOnlyReported } from '@/game-ui/games';
import { Button } from '@/ui/button';
import { Input, Select, Switch } from '@/ui/field';
import { sentenceCase } from '@/ui/format';
import { dayOf, endOf, inUtcDays, type End } from './period';

const NAMES = listMatches.query.omit({ cursor: true, limit: true }).keyof().options;
type Filters = Partial<Record<(typeof NAMES)[number], string>>;

/** The filters as the address has them. The server checks their values. */
export function useFilters(): Filters {
  const search = useSearchParams();
  return Object.fromEntries(NAMES.map((name) => [name, search.get(name)?.trim()] as const).filter(([, text]) => text));
}

const STATUSES = [
  { value: 'playing', label: 'Live' },
  { value: 'finished', label: 'Finished' },
  { value: 'waiting', label: 'Waiting' },
];
const RESULTS = [
  { value: 'solved', label: 'Won' },
  { value: 'failed', label: 'Lost' },
];
const PLAYED_BY = POPULATIONS.map((value) => ({ value, label: value === 'human' ? 'People' : sentenceCase(value) }));
/** Filters that a reported game has no control for. */
const NOT_REPORTED = { status: null, population: null };
const NO_SLICE = { slice: null, arms: null, sample: null, title: null, at: null };

export function MatchFilters({ filters, playerName }: { filters: Filters; playerName?: string }): ReactNode {
  const { player, may } = useSession();
  const games = useGames().filter(({ id, reported }) => may('analyst') || !reported || id === filters.game);
  const reported = useGame(filters.game)?.reported;
  const onlyReported = useOnlyReported();
  const title = useUrlText('title');
  const { game = '', status = '', population = '', outcome = '' } = filters;
  const onlyMine = player !== null && filters.player === player.id;
  const chips = [
    filters.slice && { label: title ?? 'From a chart', clears: NO_SLICE },
    filters.player &&
      !onlyMine && { label: playerName ? `Player: ${playerName}` : 'One player', clears: { player: null } },
    filters.mode && { label: `Mode: ${sentenceCase(filters.mode)}`, clears: { mode: null } },
    filters.outcome && !reported && { label: `Outcome: ${sentenceCase(filters.outcome)}`, clears: { outcome: null } },
    filters.rulesVersion && { label: `Rules version ${filters.rulesVersion}`, clears: { rulesVersion: null } },
  ];

  return (
    <search aria-label="Filters" className="card mb-4 p-4">
      <div className="grid grid-cols-2 gap-x-2 gap-y-3 sm:gap-x-3 sm:grid-cols-3 lg:grid-cols-6">
        <Select
          label="Game"
          className={reported ? 'max-sm:col-span-2' : undefined}
          none={onlyReported ? undefined : 'All games'}
          options={games.map(gameOption)}
          value={game}
          onChange={(id) =>
            setUrl({
              game: id,
              level: null,
              mode: null,
              outcome: null,
              ...NO_SLICE,
              ...(games.some((other) => other.id === id && other.reported) && NOT_REPORTED),
            })
          }
        />
        {reported ? (
          <Select
            label="Result"
            none="Any"
            options={RESULTS}
            value={outcome}
            onChange={(to) => setUrl({ outcome: to })}
          />
        ) : (
          <>
            <Select
              label="Status"
              none="Any"
              options={STATUSES}
              value={status}
              onChange={(to) => setUrl({ status: to })}
            />
            <Select
              label="Played by"
              none="Anyone"
              options={PLAYED_BY}
              value={population}
              onChange={(to) => setUrl({ population: to })}
            />
          </>
        )}
        <LevelFilter game={filters.game} level={filters.level} />
        {(['from', 'to'] as const).map((name) => (
          <DateFilter key={name} name={name} filters={filters} />
        ))}
      </div>
      <div className="mt-3 flex flex-wrap items-center gap-2 empty:hidden">
        {player && !reported && (
          <Switch label="Only mine" checked={onlyMine} onChange={(on) => setUrl({ player: on ? player.id : null })} />
        )}
        {chips.map(
          (chip) =>
            chip && (
              <button
                key={chip.label}
                type="button"
                aria-label={`Remove the filter ${chip.label}`}
                onClick={() => setUrl(chip.clears)}
                className="flex h-8 max-w-full items-center gap-1.5 rounded-full bg-accent-soft px-3 text-sm font-medium text-accent"
              >
                <span className="truncate">{chip.label}</span>
                <X className="size-3.5 shrink-0" />
              </button>
            ),
        )}
        {Object.keys(filters).some((name) => name !== 'game' || !onlyReported) && (
          <Button size="sm" variant="ghost" className="ml-auto" onClick={clearFilters}>
            Clear filters
          </Button>
        )}
      </div>
    </search>
  );
}

export function clearFilters(): void {
  setUrl({ ...Object.fromEntries(NAMES.map((name) => [name, null])), ...NO_SLICE }, { push: true });
}

/** Levels that have titles are chosen by them; a number is typed. */
function LevelFilter({ game = '', level = '' }: Filters): ReactNode {
  const titled = useGame(game)?.card.levelTitle !== undefined;
  const { data } = useApi(listLevels, { params: { game } }, { enabled: titled });
  const levels = (data?.items ?? []) as { id: string; title: string }[];
  if (titled) {
    const options = levels.map(({ id, title }) => ({ value: id, label: title }));
    if (level && !levels.some(({ id }) => id === level)) options.push({ value: level, label: 'Another level' });
    return <Select label="Level" none="Any" options={options} value={level} onChange={(to) => setUrl({ level: to })} />;
  }
  return (
    <Input
      key={level}
      label="Level"
      placeholder="Any"
      autoCapitalize="none"
      defaultValue={level}
      onBlur={({ target }) => target.value !== level && setUrl({ level: target.value.trim() })}
      onKeyDown={({ key, currentTarget }) => key === 'Enter' && currentTarget.blur()}
    />
  );
}

/** The address lags a keystroke behind, so the box keeps its own value and is only told of outside changes. */
export function DateFilter({ name, filters }: { name: End; filters: Pick<Filters, End> }): ReactNode {
  const other = name === 'from' ? 'to' : 'from';
  return (
    <Input
      ref={(box) => {
        if (box && box !== document.activeElement) box.value = dayOf(filters[name]);
      }}
      type="date"
      max="9999-12-30"
      className="narrow:col-span-2"
      label={sentenceCase(name)}
      hint={filters[name] && inUtcDays(filters) && 'A day in UTC'}
      // Once either day is picked here, both are the viewer's own.
      onChange={({ target }) =>
        setUrl({ [name]: endOf(target.value, name), [other]: endOf(dayOf(filters[other]), other) })
      }
    />
  );
}
