import type { ReactNode } from 'react';
import type { Draft } from '#game/editing';
import type { AnyMove } from '#game/kit/shapes';
import { describeMove } from '#game/kit/words';
import type { GameDescription } from '#protocol/server';
import { importBoard } from '@/board/board-host';
import type { Schema } from '@/board/schema-form';
import { blankOf, ObjectEditor } from '@/board/value-editor';
import type { DraftProps, EditorPart } from '@/game-ui/editor-part';
import { Input } from '@/ui/field';
import { Canvas } from './canvas';

function Fields({ draft, edit, schema, paints }: DraftProps & { schema: Schema; paints: boolean }): ReactNode {
  const form = <ObjectEditor schema={schema} value={draft} onChange={edit} />;
  const { title = '', group = '' } = draft as { title?: string; group?: string };
  return (
    <>
      <div className="grid grid-cols-2 gap-3">
        <Input label="Title" value={title} onChange={({ target }) => edit({ title: target.value }, 'title')} />
        <Input label="Group" value={group} onChange={({ target }) => edit({ group: target.value }, 'group')} />
      </div>
      {paints ? (
        <details>
          <summary className="cursor-pointer py-1 text-sm font-medium">All fields, as a form</summary>
          <div className="mt-2">{form}</div>
        </details>
      ) : (
        form
      )}
    </>
  );
}

export async function loadEditor(game: GameDescription): Promise<EditorPart> {
  const schema = (game.editor?.fields ?? {}) as Schema;
  // A board that does not load leaves the form, and says so where it would be drawn.
  const board = game.editor?.paints && game.board ? await importBoard(game.board).catch(() => null) : null;
  const painting = board?.painting;
  const paints = painting !== undefined;
  const leftOut = Object.fromEntries(Object.keys(schema.properties ?? {}).map((name) => [name, undefined]));
  return {
    identity: ['id'],
    Canvas: (props) => <Canvas game={game} paints={paints} {...props} />,
    Fields: (props) => <Fields schema={schema} paints={paints} {...props} />,
    painting,
    blank: paints ? undefined : { ...leftOut, ...(blankOf(schema) as Draft) },
    describeMove: ({ move }) => describeMove(move as AnyMove),
  };
}
