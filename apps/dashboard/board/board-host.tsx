import { useEffect, useEffectEvent, useRef, useState, type ReactNode } from 'react';
import type { Board, BoardHost as Host, BoardUpdate } from '#game/kit/board';
import type { Painting } from '#game/painting';
import type { GameDescription } from '#protocol/server';
import { urlOf } from '@/browser/base-path';
import { useCode } from '@/game-ui/screens';
import { Loading } from '@/ui/states';

type BoardFiles = NonNullable<GameDescription['board']>;

interface LoadedBoard {
  readonly open: Board;
  readonly sheets: CSSStyleSheet[];
}

export interface BoardHostProps {
  /** Another script takes the place of the board on show. */
  files: BoardFiles;
  mode: Host<never>['mode'];
  /** The board is told of each new object, so keep one that has not changed. */
  update: BoardUpdate;
  /** Without it, every move is refused. */
  send?: (move: { type: string }) => Promise<boolean>;
  /** Takes the place of a board that has thrown, or did not load. */
  fallback: (error: unknown) => ReactNode;
  /** Is given the element that the board draws in, and null once it has thrown. */
  onOpen?: (element: HTMLElement | null) => void;
}

async function loadSheet(path: string): Promise<CSSStyleSheet> {
  const response = await fetch(urlOf(path));
  if (!response.ok) throw new Error(`The board's style sheet was answered with ${response.status}.`);
  return new CSSStyleSheet().replace(await response.text());
}

export function importBoard({ script }: BoardFiles): Promise<{ default: Board; painting?: Painting }> {
  return import(/* turbopackIgnore: true */ urlOf(script)) as ReturnType<typeof importBoard>;
}

async function loadBoard(files: BoardFiles): Promise<LoadedBoard> {
  const { style } = files;
  const [module, ...sheets] = await Promise.all([importBoard(files), ...(style === null ? [] : [loadSheet(style)])]);
  return { open: module.default, sheets };
}

/** Runs a game's own board in a shadow root, so that styles stay on their own side. */
export function BoardHost(props: BoardHostProps): ReactNode {
  const { files, mode, fallback } = props;
  const key = `${files.script} ${files.style}`;
  const { data, error } = useCode(key, () =>
    loadBoard(files).catch((cause: unknown) => {
      console.error(cause);
      throw cause;
    }),
  );
  if (error) return fallback(error);
  if (!data) return mode === 'thumbnail' ? <div aria-busy /> : <Loading label="Loading the board" />;
  return <OpenBoard key={`${key} ${mode}`} board={data} {...props} />;
}

function OpenBoard(props: BoardHostProps & { board: LoadedBoard }): ReactNode {
  const { board, mode, update, send, fallback, onOpen } = props;
  const box = useRef<HTMLDivElement>(null);
  const tell = useRef<(update: BoardUpdate) => void>(null);
  const [thrown, setThrown] = useState<{ error: unknown; update: BoardUpdate }>();
  // A half-drawn level may be all that a board cannot draw, so it gets another try at the next edit.
  const fault = mode === 'edit' && thrown?.update !== update ? undefined : thrown;
  const report = useEffectEvent((element: HTMLElement | null) => onOpen?.(element));
  const fail = useEffectEvent((error: unknown) => {
    setThrown({ error, update });
    onOpen?.(null);
  });
  const sendMove = useEffectEvent((move: { type: string }) => send?.(move) ?? Promise.resolve(false));

  useEffect(() => {
    if (!box.current || fault) return;
    const root = box.current.shadowRoot ?? box.current.attachShadow({ mode: 'open' });
    const element = document.createElement('div');
    element.style.containerType = 'inline-size';
    root.adoptedStyleSheets = board.sheets;
    root.replaceChildren(element);
    report(element);

    let opened: ReturnType<Board> | undefined;
    let told: BoardUpdate['events'] | undefined;
    const guarded = (run: () => void): void => {
      try {
        run();
      } catch (error) {
        console.error(error);
        fail(error);
      }
    };
    guarded(() => (opened = board.open(element, { mode, send: (move) => sendMove(move) })));
    tell.current = ({ events, ...rest }) => {
      // Each step's events are told once. The board gets a copy, so that what it changes is not the page's.
      const news = told && told !== events ? events : [];
      told = events;
      guarded(() => opened?.update(structuredClone({ ...rest, events: news })));
    };
    return () => guarded(() => opened?.destroy?.());
  }, [board, mode, fault]);

  useEffect(() => tell.current?.(update), [update]);

  // The key keeps React from giving the fallback this element, whose shadow root would hide it.
  return fault ? fallback(fault.error) : <div key="board" ref={box} data-board className="isolate" />;
}
