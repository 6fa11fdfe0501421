import { Controller, Module, type StreamableFile } from '@nestjs/common';
import * as routes from '#protocol/staff';
import { csvDownload } from '../http/csv';
import { Endpoint, Input, type Answer } from '../http/endpoint';
import { RateLimits } from '../http/rate-limits';
import type { Asked } from '../players/caller';
import { PlayersModule } from '../players/players.module';
import { offsetOf } from '../runtime/cursor';
import { periodOf } from '../runtime/period';
import { Audit } from './audit';
import { AuditTrail, type AuditPage } from './audit-trail';
import { AuditInterceptor } from './audit.interceptor';
import { Staff } from './staff';

const AUDIT_COLUMNS = 'at actor.id actor.name actor.role action target targetName outcome code details id'.split(' ');

@Controller()
export class StaffController {
  constructor(
    private readonly staff: Staff,
    private readonly trail: AuditTrail,
  ) {}

  @Endpoint(routes.listStaff)
  async list(@Input() { query }: Asked<typeof routes.listStaff>): Answer<typeof routes.listStaff> {
    const [offset, limit] = [offsetOf(query.cursor), query.limit];
    const found = await this.staff.list(offset, limit + 1);
    return { items: found.slice(0, limit), next: found.length > limit ? String(offset + limit) : null };
  }

  @Endpoint(routes.addMember)
  add(@Input() { body }: Asked<typeof routes.addMember>): Answer<typeof routes.addMember> {
    return this.staff.add(body);
  }

  @Endpoint(routes.changeRole)
  async changeRole(@Input() { params, body }: Asked<typeof routes.changeRole>): Answer<typeof routes.changeRole> {
    return { member: await this.staff.changeRole(params.id, body.role) };
  }

  @Endpoint(routes.replaceToken)
  replaceToken(@Input() { params }: Asked<typeof routes.replaceToken>): Answer<typeof routes.replaceToken> {
    return this.staff.replaceToken(params.id);
  }

  @Endpoint(routes.revokeMember)
  async revoke(@Input() { params }: Asked<typeof routes.revokeMember>): Answer<typeof routes.revokeMember> {
    return { member: await this.staff.revoke(params.id) };
  }

  @Endpoint(routes.listAudit)
  async audit(@Input() { query }: Asked<typeof routes.listAudit>): Promise<AuditPage | StreamableFile> {
    const { from, to, ...given } = query;
    const filter = { ...given, ...periodOf({ from, to }) };
    if (query.format === 'csv') return csvDownload('audit', AUDIT_COLUMNS, this.trail.all(filter));
    return this.trail.page(filter, query.limit, query.cursor);
  }

  @Endpoint(routes.getAuditFilters)
  filters(): Answer<typeof routes.getAuditFilters> {
    return this.trail.filters();
  }
}

const SHARED = [Staff, Audit, AuditTrail, RateLimits];

@Module({
  imports: [PlayersModule],
  controllers: [StaffController],
  providers: [...SHARED, AuditInterceptor],
  exports: SHARED,
})
export class StaffModule {}
