import { Injectable } from '@nestjs/common';
import type { Actor, Game } from '#game/game';
import type { ResponseOf } from '#protocol/route';
import type { adjustCoins, SupportFile } from '#protocol/support';
import { CodedError, demand } from '../errors';
import { Play } from '../play/play';
import { hostedGames } from '../runtime/games';
import { randomText } from '../runtime/secrets';

/** The coins of every game whose career declares a wallet. */
@Injectable()
export class Wallets {
  constructor(private readonly play: Play) {}

  async of(actor: Actor): Promise<SupportFile['wallets']> {
    const wallets = [];
    for (const game of hostedGames()) {
      const wallet = game.career?.wallet;
      if (wallet) wallets.push({ game: game.id, coins: wallet.coins(await this.play.career(game, actor)) });
    }
    return wallets;
  }

  /** Only the amount reaches the log. */
  async adjust(
    game: Game,
    actor: Actor,
    amount: number,
    commandId = randomText(12),
  ): Promise<ResponseOf<typeof adjustCoins>> {
    const wallet = game.career?.wallet;
    if (!wallet) throw new CodedError('missing', 'no-coins', `${game.title} has no coins.`);
    // The command goes among the player's own, so it must not take one of their ids.
    const sender = { actor, commandId: `support-${commandId}` };
    const { after, repeated } = demand(await this.play.sendToCareer(game, wallet.adjust(amount), sender));
    return { coins: wallet.coins(this.play.careerView(game, after, actor)), repeated };
  }
}
