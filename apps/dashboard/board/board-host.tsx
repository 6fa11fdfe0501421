import { useEffect, useEffectEvent, useRef, useState, type ReactNode } from 'react';
import type { Board, BoardHost as Host, BoardUpdate } from '#game/kit/board';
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
}

async function loadSheet(path: string): Promise<CSSStyleSheet> {
  const response = await fetch(urlOf(path));
  if (!response.ok) throw new Error(`The board's style sheet was answered with ${response.status}.`);
  return new CSSStyleSheet().replace(await response.text());
}

async function loadBoard({ script, style }: BoardFiles): Promise<LoadedBoard> {
  const [module, ...sheets] = await Promise.all([
    import(/* turbopackIgnore: true */ urlOf(script)) as Promise<{ default: Board }>,
    ...(style === null ? [] : [loadSheet(style)]),
  ]);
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

function OpenBoard({ board, mode, update, send, fallback }: BoardHostProps & { board: LoadedBoard }): ReactNode {
  const box = useRef<HTMLDivElement>(null);
  const tell = useRef<(update: BoardUpdate) => void>(null);
  const [fault, setFault] = useState<{ error: unknown }>();
  const sendMove = useEffectEvent((move: { type: string }) => send?.(move) ?? Promise.resolve(false));

  useEffect(() => {
    if (!box.current || fault) return;
    const root = box.current.shadowRoot ?? box.current.attachShadow({ mode: 'open' });
    const element = document.createElement('div');
    element.style.containerType = 'inline-size';
    root.adoptedStyleSheets = board.sheets;
    root.replaceChildren(element);

    let opened: ReturnType<Board> | undefined;
    let told: BoardUpdate['events'] | undefined;
    const guarded = (run: () => void): void => {
      try {
        run();
      } catch (error) {
        console.error(error);
        setFault({ error });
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
