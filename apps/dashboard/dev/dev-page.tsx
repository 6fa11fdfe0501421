'use client';
import { RotateCcw, SquareTerminal, WifiOff } from 'lucide-react';
import { useRef, type ReactNode } from 'react';
import { KibitzError } from '#protocol/client/error';
import { startDevMatch, type DevMatch } from '#protocol/dev';
import type { GameDescription } from '#protocol/server';
import { choicesOf, fieldOf, SchemaForm, variantsOf, type Schema } from '@/board/schema-form';
import { useAction } from '@/data/api';
import { visitor } from '@/data/client';
import { gameOption } from '@/game-ui/games';
import { Button } from '@/ui/button';
import { Select } from '@/ui/field';
import { plural } from '@/ui/format';
import { Code } from '@/ui/inline';
import { PageHeader } from '@/ui/page';
import { EmptyState, Loaded, Notice } from '@/ui/states';
import { refreshState, useDevState, type Shown } from './dev-state';
import { ErrorCard, useUncaughtErrors } from './errors';
import { Seat } from './seat';
import { Stored } from './stored';

const CHANGES = {
  level: 'The level has changed',
  rules: 'The values of the rules have changed',
  setup: 'The setup has changed',
  state: 'The stored state no longer fits the code',
};

export function DevPage(): ReactNode {
  const { query, connected } = useDevState();
  if (!query.data && query.error instanceof KibitzError && query.error.status === 404) {
    return (
      <>
        <PageHeader title="Every seat" />
        <EmptyState icon={SquareTerminal} title="This page is for building a game">
          Run <Code>kibitz dev</Code> in your project, and open the address that it prints.
        </EmptyState>
      </>
    );
  }
  return <Loaded query={query}>{(shown) => <Playtest shown={shown} connected={connected} />}</Loaded>;
}

function Playtest({ shown, connected }: { shown: Shown; connected: boolean }): ReactNode {
  const { games, errors, match, options, reloads } = shown;
  const game = games.find(({ id }) => id === shown.game);
  const start = useAction(async (body: { game: string; options?: object }) => {
    await visitor.call(startDevMatch, { body });
    await refreshState();
  });
  useUncaughtErrors(game?.board?.script);

  const actions = game && (
    <Toolbar>
      {games.length > 1 && (
        <Select
          label="Game"
          value={game.id}
          options={games.map(gameOption)}
          onChange={(id) => start.mutate({ game: id })}
        />
      )}
      <Choices game={game} shown={shown} start={(changes) => start.mutate({ game: game.id, options: changes })} />
      <Button
        variant="primary"
        icon={RotateCcw}
        busy={start.isPending}
        onClick={() => start.mutate({ game: game.id, options })}
      >
        New match
      </Button>
    </Toolbar>
  );
  return (
    <>
      <PageHeader title={game?.title ?? 'No game has loaded yet'} actions={actions}>
        <p role="status" className="text-sm">
          {match?.outcome && <b className="text-ink">The match is over: {match.outcome}. </b>}
          Save a file, and this page follows.
        </p>
      </PageHeader>
      <div className="-mt-2 flex flex-col gap-3">
        {!connected && (
          <Notice tone="warn" icon={WifiOff}>
            The server has stopped. Run <Code>kibitz dev</Code> again, and the match goes on.
          </Notice>
        )}
        {errors.map((error, index) => (
          <ErrorCard key={index} error={error} />
        ))}
        {match?.change && <Changed change={match.change} />}
        {game && !game.shapes && (
          <details open={!match} className="card p-3 text-sm">
            <summary className="cursor-pointer font-medium">Start with other options</summary>
            {variantsOf(game.start as Schema).map((schema, index) => (
              <div key={`${game.id} ${index}`} className="mt-3">
                <SchemaForm
                  schema={schema}
                  action="Start"
                  onSubmit={(given) => start.mutate({ game: game.id, options: given })}
                />
              </div>
            ))}
          </details>
        )}
        {game && match && (
          <>
            <div key={match.id} className="grid grid-cols-[repeat(auto-fit,minmax(min(17rem,100%),1fr))] gap-3">
              {match.seats.map((sight, seat) => (
                <Seat key={seat} {...{ game, match, seat, sight, reloads }} />
              ))}
              <Seat seat={null} sight={match.spectator} {...{ game, match, reloads }} />
            </div>
            <Stored match={match} />
          </>
        )}
      </div>
    </>
  );
}

/** A list that was used with the mouse gives up the focus, so that the arrow keys then play and do not choose again. */
function Toolbar({ children }: { children: ReactNode }): ReactNode {
  const pointed = useRef(false);
  return (
    <div
      className="flex flex-wrap items-end gap-2"
      onPointerDown={() => (pointed.current = true)}
      onKeyDown={() => (pointed.current = false)}
      onChange={({ target }) => pointed.current && (target as HTMLElement).blur()}
    >
      {children}
    </div>
  );
}

interface ChoicesProps {
  game: GameDescription;
  shown: Shown;
  start: (options: object) => void;
}

/** Choosing a level or a size of table begins a match with it. */
function Choices({ game, shown: { levels, options, match }, start }: ChoicesProps): ReactNode {
  const sizes = (choicesOf(fieldOf(game.start as Schema, 'seats')) ?? []).map(Number);
  return (
    <>
      {levels.length > 0 && (
        <Select
          label="Level"
          className="max-w-56"
          value={'level' in options ? String(options.level) : ''}
          options={levels.map(({ id, title }) => ({
            value: id,
            label: title.endsWith(id) ? title : `${id} · ${title}`,
          }))}
          onChange={(level) => start({ ...options, level })}
        />
      )}
      {sizes.length > 1 && (
        <Select
          label="Table"
          value={match?.players.length ?? ''}
          options={sizes.map((size) => ({ value: size, label: plural(size, 'seat') }))}
          onChange={(seats) => start({ ...options, seats: Number(seats) })}
        />
      )}
    </>
  );
}

function Changed({ change: { what, replaced } }: { change: NonNullable<DevMatch['change']> }): ReactNode {
  return (
    <div role="status">
      <Notice tone={replaced ? 'info' : 'warn'}>
        {CHANGES[what]}
        {replaced ? ', so a new match has begun.' : ' since this match began. Press New match to see that.'}
      </Notice>
    </div>
  );
}
