import { ROLES_WITH, type Role, type StaffAccess } from '#protocol/roles';

export const ROLE_NAMES: Readonly<Record<Role, string>> = {
  viewer: 'Viewer',
  support: 'Support',
  designer: 'Designer',
  admin: 'Admin',
  results: 'Results key',
};

export const ROLE_SUMMARIES: Readonly<Record<Role, string>> = {
  viewer: 'Reads analytics, match lists and replays, and changes nothing.',
  support: 'Reads as a viewer does, and looks after players: bans, names, coins and their data.',
  designer: 'Reads as a viewer does, and sees answers, playtests, publishes and experiments.',
  admin: 'Does everything, manages staff, and reads the audit trail.',
  results: 'For a backend, not a person. It sends results and can do nothing else.',
};

/** "This needs the Designer or Admin role", without a full stop. */
export function roleNeeded(access: StaffAccess): string {
  const names = ROLES_WITH[access].map((role) => ROLE_NAMES[role]);
  return `This needs the ${new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(names)} role`;
}

export function wrongRoleWords(role: Role, access: StaffAccess): string {
  return `${roleNeeded(access)}, and yours is ${ROLE_NAMES[role]}. An admin can change it on the Staff page.`;
}
