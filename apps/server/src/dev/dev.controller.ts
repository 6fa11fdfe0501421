import type { IncomingHttpHeaders, IncomingMessage } from 'node:http';
import { Controller, UseGuards, type CanActivate } from '@nestjs/common';
import { getDevState, reportBoardError, sendDevCommand, startDevMatch, type DevState } from '#protocol/dev';
import type { InputOf } from '#protocol/route';
import { CodedError } from '../errors';
import { Endpoint, Input, type Answer } from '../http/endpoint';

const LOOPBACK = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/;

/** These routes take no token. A page elsewhere gives itself away by its origin, or by a host name that it points here. */
export function isOwnPage({ host = '', origin, 'sec-fetch-site': site = 'none' }: IncomingHttpHeaders): boolean {
  const own = `http://${host}`;
  return LOOPBACK.test(host) && (origin ?? own) === own && ['none', 'same-origin'].includes(String(site));
}

const ownPageOnly: CanActivate = {
  canActivate(context) {
    if (isOwnPage(context.switchToHttp().getRequest<IncomingMessage>().headers)) return true;
    throw new CodedError('forbidden', 'other-origin', 'Open this page at the address that `kibitz dev` printed.');
  },
};

/** What the routes ask of the session, which outlives each app. */
export abstract class DevActions {
  abstract state(): Promise<DevState>;
  abstract start(game: string, options: object): Promise<void>;
  abstract send(matchId: string, body: InputOf<typeof sendDevCommand>['body']): Answer<typeof sendDevCommand>;
  abstract boardThrew(report: InputOf<typeof reportBoardError>['body']): void;
}

@Controller()
@UseGuards(ownPageOnly)
export class DevController {
  constructor(private readonly actions: DevActions) {}

  @Endpoint(getDevState)
  state(): Promise<DevState> {
    return this.actions.state();
  }

  @Endpoint(startDevMatch)
  async start(@Input() { body }: InputOf<typeof startDevMatch>): Answer<typeof startDevMatch> {
    await this.actions.start(body.game, body.options);
    return {};
  }

  @Endpoint(sendDevCommand)
  send(@Input() { params, body }: InputOf<typeof sendDevCommand>): Answer<typeof sendDevCommand> {
    return this.actions.send(params.id, body);
  }

  @Endpoint(reportBoardError)
  boardThrew(@Input() { body }: InputOf<typeof reportBoardError>): object {
    this.actions.boardThrew(body);
    return {};
  }
}
