/** `results` is for a backend's key, and the others for people. */
export const ROLES = ['viewer', 'support', 'designer', 'admin', 'results'] as const;
export type Role = (typeof ROLES)[number];

/** What a route can need of staff, with the roles that have it. The designer token is an `admin`. */
export const ROLES_WITH = {
  analyst: ['viewer', 'support', 'designer', 'admin'],
  support: ['support', 'admin'],
  designer: ['designer', 'admin'],
  results: ['results', 'designer', 'admin'],
  admin: ['admin'],
} as const satisfies Record<string, readonly Role[]>;
export type StaffAccess = keyof typeof ROLES_WITH;

export function roleHas(role: Role | undefined, access: StaffAccess): boolean {
  return ROLES_WITH[access].some((each) => each === role);
}
