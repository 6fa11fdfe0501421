import { Coins } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { newCommandId } from '#protocol/client/command-id';
import { getTimeline } from '#protocol/profiles';
import { adjustCoins, getSupportFile, MAX_COINS_ADJUSTED, type SupportFile } from '#protocol/support';
import { client } from '@/data/client';
import { useGame } from '@/game-ui/games';
import { Input } from '@/ui/field';
import { plural } from '@/ui/format';
import { Tabs } from '@/ui/tabs';
import { ChangeDialog, Row, Tool } from './tool';

type WalletProps = SupportFile['wallets'][number] & { playerId: string };

const DIRECTIONS = [
  { value: 1, label: 'Grant or refund' },
  { value: -1, label: 'Take back' },
];

export function WalletRow(wallet: WalletProps): ReactNode {
  const title = `${useGame(wallet.game)?.title ?? wallet.game} wallet`;
  return (
    <Row title={title} text={`${plural(wallet.coins, 'coin')}.`}>
      <Tool label="Adjust coins" icon={Coins}>
        <CoinsDialog title={title} {...wallet} />
      </Tool>
    </Row>
  );
}

function CoinsDialog({ title, playerId, game, coins }: WalletProps & { title: string }): ReactNode {
  // One for the form, so that sending it again pays nothing.
  const [commandId] = useState(newCommandId);
  const [sign, setSign] = useState(1);
  const [text, setText] = useState('');
  const count = Number(text);
  const ready = Number.isInteger(count) && count > 0 && count <= MAX_COINS_ADJUSTED;
  const adjust = async (reason: string): Promise<string> => {
    const body = { amount: sign * count, reason, commandId };
    const after = await client.call(adjustCoins, { params: { id: playerId, game }, body });
    return `The wallet now holds ${plural(after.coins, 'coin')}`;
  };
  return (
    <ChangeDialog
      title={title}
      description={`It holds ${plural(coins, 'coin')}.`}
      confirm={`${sign > 0 ? 'Give' : 'Take back'} ${ready ? plural(count, 'coin') : 'coins'}`}
      ready={ready}
      reason="required"
      change={adjust}
      outdates={[getSupportFile, getTimeline]}
    >
      <Tabs label="Change" value={sign} options={DIRECTIONS} onChange={setSign} />
      <Input
        label="Coins"
        type="number"
        inputMode="numeric"
        required
        min={1}
        max={MAX_COINS_ADJUSTED}
        error={text === '' || ready ? null : `Give a whole number, from 1 to ${plural(MAX_COINS_ADJUSTED, 'coin')}.`}
        value={text}
        onChange={({ target }) => setText(target.value)}
      />
    </ChangeDialog>
  );
}
