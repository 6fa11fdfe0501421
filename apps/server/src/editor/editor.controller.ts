import { Controller, Module } from '@nestjs/common';
import { examineDraft, getDraft, playtestDraft, publishDraft, reorderLevels, suggestFixes } from '#protocol/editor';
import { CatalogModule } from '../catalog/catalog.module';
import { departureOf } from '../http/departure';
import { Endpoint, Input, type Answer } from '../http/endpoint';
import { PlayModule } from '../play/play.module';
import { matchOf } from '../play/player-commands';
import { Presenter } from '../play/presenter';
import { viewerOf, type Asked } from '../players/caller';
import { gameNamed } from '../runtime/games';
import { randomText } from '../runtime/secrets';
import { Editor } from './editor';

@Controller()
export class EditorController {
  constructor(
    private readonly editor: Editor,
    private readonly presenter: Presenter,
  ) {}

  @Endpoint(getDraft)
  open(@Input() { params, query }: Asked<typeof getDraft>): Answer<typeof getDraft> {
    return this.editor.open(gameNamed(params.game), params.id, query.copy ?? false);
  }

  @Endpoint(examineDraft)
  examine(@Input() { params, body, reply }: Asked<typeof examineDraft>): Answer<typeof examineDraft> {
    return this.editor.examine(gameNamed(params.game), body.draft, body.predict, departureOf(reply.raw));
  }

  @Endpoint(playtestDraft)
  async playtest(@Input() { params, body, caller, reply }: Asked<typeof playtestDraft>): Answer<typeof playtestDraft> {
    const game = gameNamed(params.game);
    const sender = { actor: caller.actor, commandId: body.commandId ?? randomText(12) };
    const decision = await this.editor.playtest(game, body.draft, sender, departureOf(reply.raw));
    return this.presenter.match(game, matchOf(decision), viewerOf(caller));
  }

  @Endpoint(publishDraft)
  publish(@Input() { params, body, caller, reply }: Asked<typeof publishDraft>): Answer<typeof publishDraft> {
    return this.editor.publish(gameNamed(params.game), caller.actor.id, body, departureOf(reply.raw));
  }

  @Endpoint(reorderLevels)
  reorder(@Input() { params, body, caller }: Asked<typeof reorderLevels>): Answer<typeof reorderLevels> {
    return this.editor.reorder(gameNamed(params.game), caller.actor.id, body);
  }

  @Endpoint(suggestFixes)
  fixes(@Input() { params, reply }: Asked<typeof suggestFixes>): Answer<typeof suggestFixes> {
    return this.editor.fixes(gameNamed(params.game), params.id, departureOf(reply.raw));
  }
}

@Module({ imports: [CatalogModule, PlayModule], controllers: [EditorController], providers: [Editor] })
export class EditorModule {}
