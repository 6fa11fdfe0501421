import { Download, KeyRound, Link2, Pencil, UserX } from 'lucide-react';
import Link from 'next/link';
import { useState, type ReactNode } from 'react';
import { KibitzError } from '#protocol/client/error';
import { listMatches } from '#protocol/match-list';
import { findPlayers, getProfile } from '#protocol/profiles';
import type { ResponseOf } from '#protocol/route';
import {
  createPasswordReset,
  erasePlayer,
  exportPlayer,
  getSupportFile,
  renamePlayer,
  type SupportFile,
} from '#protocol/support';
import { download } from '@/browser/files';
import { matchesHref } from '@/browser/links';
import { ActionButton } from '@/data/action-button';
import { client } from '@/data/client';
import { useGames } from '@/game-ui/games';
import { Button } from '@/ui/button';
import { Input } from '@/ui/field';
import { formatDate, formatZonedTime } from '@/ui/format';
import { Code } from '@/ui/inline';
import { copyLink } from '@/ui/link-buttons';
import { PlayerName } from '@/ui/player-name';
import { Notice } from '@/ui/states';
import { nameFault } from '../name-fault';
import { because, ChangeDialog, Row, Tool } from './tool';

type Account = SupportFile['player'];

const ERASE = 'erase';

const hasCode = (error: unknown, code: KibitzError['code']): boolean =>
  error instanceof KibitzError && error.code === code;

function kindOf({ registered, outsideId }: Account): string {
  if (outsideId !== null) return `Signs in through the studio${registered ? ', or with a password' : ''}`;
  return registered ? 'Signs in with a password' : 'A guest, with no way to sign in elsewhere';
}

export function AccountRow({ player }: { player: Account }): ReactNode {
  return (
    <Row title="Account" text={`${kindOf(player)}. Here since ${formatDate(player.createdAt)}.`}>
      <Tool label="Rename" icon={Pencil}>
        <RenameDialog player={player} />
      </Tool>
    </Row>
  );
}

function RenameDialog({ player }: { player: Account }): ReactNode {
  const [name, setName] = useState('');
  const fault = nameFault(name);
  const rename = async (reason: string): Promise<string> => {
    await client
      .call(renamePlayer, { params: { id: player.id }, body: { name, ...because(reason) } })
      .catch((error: unknown) => {
        // The server's words are for a player who signs up.
        throw hasCode(error, 'name-taken') ? new Error('Another player has this name. Choose a different one.') : error;
      });
    return 'The player is renamed';
  };
  return (
    <ChangeDialog
      title={
        <>
          Rename <PlayerName player={player} />
        </>
      }
      description="The new name shows everywhere, in past matches too."
      confirm="Rename player"
      ready={!fault && !['', player.name].includes(name.trim())}
      reason="optional"
      change={rename}
      outdates={[getSupportFile, getProfile, listMatches, findPlayers]}
    >
      {player.registered && (
        <Notice tone="warn">They will sign in by the new name, with the same password. Tell them what it is.</Notice>
      )}
      <Input
        label="New name"
        required
        dir="auto"
        autoComplete="off"
        autoCapitalize="none"
        spellCheck={false}
        error={fault}
        value={name}
        onChange={({ target }) => setName(target.value)}
      />
    </ChangeDialog>
  );
}

export function OutsideIdRow({ file: { player, reportedAs } }: { file: SupportFile }): ReactNode {
  const games = useGames().filter(({ reported }) => reported);
  if (player.outsideId === null) return null;
  const text = (
    <span className="flex flex-wrap items-baseline gap-x-3 gap-y-1">
      <Code>{player.outsideId}</Code>
      {reportedAs !== null &&
        games.map(({ id, title }) => (
          <Link key={id} href={matchesHref({ game: id, player: reportedAs })} prefetch={false} className="link">
            Attempts in {title}
          </Link>
        ))}
    </span>
  );
  return <Row title="Outside id" text={text} />;
}

export function PasswordRow({ player }: { player: Account }): ReactNode {
  const [reset, setReset] = useState<ResponseOf<typeof createPasswordReset>>();
  if (!player.registered) return null;
  const create = async (): Promise<string> => {
    setReset(await client.call(createPasswordReset, { params: { id: player.id } }));
    return 'The link is ready to copy';
  };
  const link = reset && (
    <>
      <Code>{reset.link}</Code>
      <p className="mt-1">
        It works once, until {formatZonedTime(reset.expiresAt)}. Copy it before you leave this page.
      </p>
    </>
  );
  return (
    <Row title="Password" text={link ?? 'A one-time link lets them choose a new one.'}>
      {reset && (
        <Button size="sm" variant="primary" icon={Link2} onClick={() => void copyLink(reset.link)}>
          Copy link
        </Button>
      )}
      <Tool label={reset ? 'New link' : 'Reset password'} icon={KeyRound}>
        <ChangeDialog
          title="Make a password-reset link?"
          description="Whoever opens it takes the account, so make sure who is asking. Any earlier link stops working."
          confirm="Make link"
          change={create}
        />
      </Tool>
    </Row>
  );
}

export function ExportButton({ id }: { id: string }): ReactNode {
  const save = async (): Promise<void> =>
    download(`kibitz-${id}.json`, await client.text(exportPlayer, { params: { id } }));
  return (
    <ActionButton size="sm" icon={Download} action={save}>
      Export
    </ActionButton>
  );
}

export function DataRow({ player, onErased }: { player: Account; onErased: () => void }): ReactNode {
  return (
    <Row title="Personal data" text="All that is held about them.">
      <ExportButton id={player.id} />
      <Tool label="Erase" icon={UserX} variant="danger">
        <EraseDialog player={player} onErased={onErased} />
      </Tool>
    </Row>
  );
}

function EraseDialog({ player, onErased }: { player: Account; onErased: () => void }): ReactNode {
  const [typed, setTyped] = useState('');
  const erase = async (): Promise<string> => {
    await client.call(erasePlayer, { params: { id: player.id } }).catch((error: unknown) => {
      // By a colleague, or by an earlier try whose answer was lost.
      if (!hasCode(error, 'player-not-found')) throw error;
    });
    onErased();
    return 'The player is erased';
  };
  return (
    <ChangeDialog
      title={
        <>
          Erase <PlayerName player={player} />?
        </>
      }
      description="Their name, sign-in and progress go, with the reasons and old names in their history. Their matches stay, anonymous. This cannot be undone."
      confirm="Erase for ever"
      danger
      ready={typed.trim().toLowerCase() === ERASE}
      change={erase}
      outdates={[]}
    >
      {/* Not their name, which may be abusive or in a script that this keyboard lacks. */}
      <Input
        label={`Type “${ERASE}” to confirm`}
        autoComplete="off"
        autoCapitalize="none"
        value={typed}
        onChange={({ target }) => setTyped(target.value)}
      />
    </ChangeDialog>
  );
}
