import { Ban, Undo2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { DAY, HOUR } from '#game/time';
import { getServer } from '#protocol/server';
import { banPlayer, unbanPlayer, type SupportFile } from '#protocol/support';
import { client } from '@/data/client';
import { Select } from '@/ui/field';
import { formatBanEnd } from '@/ui/format';
import { PlayerName } from '@/ui/player-name';
import { because, ChangeDialog, Row, Tool } from './tool';

const LENGTHS = [
  { value: HOUR, label: '1 hour' },
  { value: DAY, label: '1 day' },
  { value: 3 * DAY, label: '3 days' },
  { value: 7 * DAY, label: '7 days' },
  { value: 30 * DAY, label: '30 days' },
  { value: 365 * DAY, label: '1 year' },
  { value: Infinity, label: 'No end' },
];

export function BanRow({ file }: { file: SupportFile }): ReactNode {
  const { player, ban } = file;
  const lift = async (reason: string): Promise<string> => {
    await client.call(unbanPlayer, { params: { id: player.id }, body: because(reason) });
    return 'The ban is lifted';
  };
  const text = ban && (
    <>
      <strong className="font-semibold text-bad">Banned {formatBanEnd(ban)}.</strong> <bdi>{ban.reason}</bdi>
    </>
  );
  return (
    <Row title="Play" text={text ?? 'Not banned.'}>
      <Tool label={ban ? 'Change ban' : 'Ban'} icon={Ban}>
        <BanDialog file={file} />
      </Tool>
      {ban && (
        <Tool label="Lift ban" icon={Undo2}>
          <ChangeDialog
            title="Lift the ban?"
            description="They can play again at once. Matches that the ban ended stay ended."
            confirm="Lift ban"
            reason="optional"
            change={lift}
          />
        </Tool>
      )}
    </Row>
  );
}

function BanDialog({ file: { player, ban } }: { file: SupportFile }): ReactNode {
  const [length, setLength] = useState(7 * DAY);
  const impose = async (reason: string): Promise<string> => {
    // This browser's clock may be off.
    const end = Date.parse((await client.call(getServer)).now) + length;
    const until = end === Infinity ? null : new Date(end).toISOString();
    const answer = await client.call(banPlayer, { params: { id: player.id }, body: { reason, until } });
    return `Banned ${formatBanEnd(answer.ban)}`;
  };
  return (
    <ChangeDialog
      title={
        <>
          Ban <PlayerName player={player} />?
        </>
      }
      description={
        ban
          ? 'This takes the place of their present ban, and its length counts from now.'
          : 'They cannot play or sign in, and their matches with others end now. They can still download their data and delete their account.'
      }
      confirm="Ban player"
      danger
      reason="required"
      reasonHint="The player is told this."
      change={impose}
    >
      <Select label="Length" value={length} options={LENGTHS} onChange={(value) => setLength(Number(value))} />
    </ChangeDialog>
  );
}
