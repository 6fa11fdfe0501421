import type { ComponentProps, ReactNode } from 'react';
import { ButtonLink } from './button';

let left: string | null = null;

/** The page from which someone last went to sign in, once. */
export function takePageLeft(): string | null {
  const page = left;
  left = null;
  return page;
}

/** Leads to the sign-in page, which leads back here. */
export function SignInLink({
  children = 'Sign in',
  ...rest
}: Omit<ComponentProps<typeof ButtonLink>, 'href'>): ReactNode {
  const remember = (): void => {
    if (location.pathname !== '/signin/') left = location.pathname + location.search;
  };
  return (
    <ButtonLink href="/signin/" onClick={remember} {...rest}>
      {children}
    </ButtonLink>
  );
}
