import { Catch, type ArgumentsHost, type ExceptionFilter } from '@nestjs/common';
import type { FastifyReply } from 'fastify';
import { Log } from '../runtime/log';
import { sendNotFoundPage } from './dashboard';
import { toFailure, type Failure } from './problem';

export function sendFailure(reply: FastifyReply, { problem, retryAfterSeconds }: Failure): void {
  if (retryAfterSeconds !== undefined) reply.header('retry-after', retryAfterSeconds);
  if (problem.status === 401) reply.header('www-authenticate', 'Bearer');
  reply.removeHeader('content-disposition');
  void reply.status(problem.status).type('application/problem+json').send(JSON.stringify(problem));
}

@Catch()
export class ProblemFilter implements ExceptionFilter {
  constructor(private readonly log: Log) {}

  catch(error: unknown, host: ArgumentsHost): void {
    const reply = host.switchToHttp().getResponse<FastifyReply>();
    const failure = toFailure(error, this.log);
    if (failure.problem.code !== 'route-not-found' || !sendNotFoundPage(reply)) sendFailure(reply, failure);
  }
}
