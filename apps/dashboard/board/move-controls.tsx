import type { ReactNode } from 'react';
import type { AnyMove } from '#game/kit/shapes';
import { describeMove } from '#game/kit/words';
import type { GameDescription } from '#protocol/server';
import { sentenceCase } from '@/ui/format';
import { choicesOf, fieldOf, SchemaForm, variantsOf, type Schema } from './schema-form';

export type Send = (move: AnyMove) => Promise<boolean>;

/** Beyond this, a move is quicker typed than found. */
const MOST_BUTTONS = 300;

/** The commands that a kit's own screens send. */
const CONTROLS = { puzzle: ['undo', 'quit'], table: ['join', 'resign', 'rematch', 'declineRematch', 'addBot'] };

export interface CommandForm {
  readonly type: string;
  readonly schema: Schema;
}

/** A form for each of the game's own commands. */
export function commandForms({ commands, shapes }: GameDescription): CommandForm[] {
  const controls = shapes ? CONTROLS[shapes] : [];
  return variantsOf(commands as Schema)
    .flatMap((schema) => (choicesOf(fieldOf(schema, 'type')) ?? []).map((type) => ({ type: String(type), schema })))
    .filter(({ type }) => !controls.includes(type));
}

/** The moves that the schemas spell out, legal now or not: those with no input, or with one that is a choice. */
export function declaredMoves(game: GameDescription): AnyMove[] {
  return commandForms(game).flatMap(({ type, schema }) => {
    const [name, another] = schema.required?.filter((field) => field !== 'type') ?? [];
    if (name === undefined) return { type };
    return another ? [] : (choicesOf(fieldOf(schema, name)) ?? []).map((choice) => ({ type, [name]: choice }));
  });
}

export function CommandForms(props: { forms: readonly CommandForm[]; disabled?: boolean; send: Send }): ReactNode {
  const { forms, disabled, send } = props;
  return forms.map(({ type, schema }, index) => (
    <SchemaForm
      key={`${type} ${index}`}
      schema={schema}
      given={{ type }}
      action={sentenceCase(type)}
      disabled={disabled}
      onSubmit={(values) => void send({ ...values, type })}
    />
  ));
}

interface MoveControlsProps {
  game: GameDescription;
  moves: readonly AnyMove[];
  active: boolean;
  send: Send;
}

/** A button for each legal move, or for a game that does not list them, a form for each kind. */
export function MoveControls({ game, moves, active, send }: MoveControlsProps): ReactNode {
  if (!game.has.moves || moves.length > MOST_BUTTONS) {
    return (
      <div role="group" aria-label="Your moves" className="card flex flex-col gap-4 p-4">
        <CommandForms forms={commandForms(game)} disabled={!active} send={send} />
      </div>
    );
  }
  if (moves.length === 0) return null;
  return (
    <div
      role="group"
      aria-label="Your moves"
      className="-m-1 grid max-h-80 grid-cols-[repeat(auto-fit,minmax(7.5rem,1fr))] gap-2 overflow-y-auto p-1"
    >
      {moves.map((move) => (
        <button
          key={JSON.stringify(move)}
          type="button"
          onClick={() => void send(move)}
          className="min-h-10 rounded-control border border-accent/40 bg-accent-soft px-2 py-1.5 text-sm font-semibold wrap-anywhere text-accent transition select-none hover:border-accent active:translate-y-px"
        >
          {describeMove(move)}
        </button>
      ))}
    </div>
  );
}
