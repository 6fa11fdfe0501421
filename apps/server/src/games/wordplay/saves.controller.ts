import { Controller } from '@nestjs/common';
import type { WordPlayEvent } from '#engines/wordplay/events';
import { wordplay } from '#engines/wordplay/game';
import { checkSave, importSave } from '#protocol/games/wordplay';
import { demand } from '../../errors';
import { Endpoint, Input, type Answer } from '../../http/endpoint';
import { Play } from '../../play/play';
import { humanActor, type Asked } from '../../players/caller';
import { Players } from '../../players/players';
import { randomText } from '../../runtime/secrets';
import { Workers } from '../../workers/workers';
import { readUploadedSaves } from './read-saves';

@Controller()
export class SavesController {
  constructor(
    private readonly players: Players,
    private readonly play: Play,
    private readonly workers: Workers,
  ) {}

  @Endpoint(checkSave)
  async check(@Input() { body }: Pick<Asked<typeof checkSave>, 'body'>): Answer<typeof checkSave> {
    const { save, report } = demand(await this.workers.run(readUploadedSaves, body));
    return { save, report: [...report] };
  }

  @Endpoint(importSave)
  async import(@Input() { params, body }: Asked<typeof importSave>): Answer<typeof importSave> {
    const actor = humanActor(await this.players.existing(params.id));
    const { save, report } = await this.check({ body });
    const command = { type: 'importSave', save };
    const { append, after } = demand(
      await this.play.sendToCareer(wordplay, command, { actor, commandId: randomText(12) }),
    );
    const events = (append?.events ?? []).map(({ event }) => event as WordPlayEvent);
    const leftOut = events.find((event) => event.type === 'SaveImported')?.leftOut ?? [];
    return { save, report: [...report, ...leftOut], career: this.play.careerView(wordplay, after, actor) };
  }
}
