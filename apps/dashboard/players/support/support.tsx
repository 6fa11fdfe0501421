import type { ReactNode } from 'react';
import type { Profile } from '#protocol/profiles';
import { getSupportFile } from '#protocol/support';
import { useApi } from '@/data/api';
import { Card } from '@/ui/card';
import { Loaded } from '@/ui/states';
import { AccountRow, DataRow, OutsideIdRow, PasswordRow } from './account';
import { BanRow } from './ban';
import { WalletRow } from './coins';
import { History } from './history';
import { LeaderboardsRow, RatedMatchesRows } from './rankings';

/** A player's state, the tools that change it, and what staff have changed so far. */
export function Support({ profile, onErased }: { profile: Profile; onErased: () => void }): ReactNode {
  const { id } = profile.player;
  const query = useApi(getSupportFile, { params: { id } });
  return (
    <Loaded query={query}>
      {(file) => (
        <>
          <Card flush title="Support" description="What you read and change here is recorded under your name.">
            <div className="grid grid-cols-1 lg:grid-cols-2 lg:divide-x">
              <div>
                <BanRow file={file} />
                <LeaderboardsRow file={file} />
                <RatedMatchesRows file={file} profile={profile} />
                {file.wallets.map((wallet) => (
                  <WalletRow key={wallet.game} playerId={id} {...wallet} />
                ))}
              </div>
              <div>
                <AccountRow player={file.player} />
                <OutsideIdRow file={file} />
                <PasswordRow player={file.player} />
                <DataRow player={file.player} onErased={onErased} />
              </div>
            </div>
          </Card>
          <History file={file} />
        </>
      )}
    </Loaded>
  );
}
