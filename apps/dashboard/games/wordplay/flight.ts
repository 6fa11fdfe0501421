import { prefersReducedMotion } from '@/browser/motion';
import { pause } from '@/browser/timers';
import { sounds } from './sounds';
import styles from './wordplay.module.css';

const FLIGHT_MS = 600;
const SIZE = 28;
const COIN_GAP_MS = 60;
const MOST_COINS = 8;

function centreOf(element: Element): { x: number; y: number } {
  const { left, top, width, height } = element.getBoundingClientRect();
  return { x: left + width / 2, y: top + height / 2 };
}

/** Sends a piece along an arc between two elements, and resolves when it lands. It outlives either of them. */
export async function fly(piece: 'coin' | 'star', from: Element | null, to: Element | null): Promise<void> {
  if (!from || !to || prefersReducedMotion() || document.hidden) return;
  const [start, end] = [centreOf(from), centreOf(to)];
  const bend = { x: start.x * 0.75 + end.x * 0.25 + (Math.random() - 0.5) * 70, y: start.y * 0.6 + end.y * 0.4 };
  const at = ({ x, y }: typeof start, scale: number): Keyframe => ({
    transform: `translate(${x - SIZE / 2}px, ${y - SIZE / 2}px) scale(${scale})`,
  });
  const flier = document.createElement('span');
  flier.className = styles[piece] ?? '';
  flier.dataset.flying = piece;
  flier.style.cssText = `position:fixed;left:0;top:0;z-index:45;width:${SIZE}px;height:${SIZE}px;pointer-events:none`;
  document.body.append(flier);
  const path = [at(start, 1), at(bend, piece === 'star' ? 1.9 : 1.15), at(end, 0.8)];
  await flier.animate(path, { duration: FLIGHT_MS, easing: 'ease-in-out', fill: 'forwards' }).finished;
  flier.remove();
  to.animate({ scale: [1, 1.25, 1] }, 220);
}

/** A handful of coins flies to the wallet: more for a larger amount. */
export async function flyCoins(amount: number, from: Element | null): Promise<void> {
  const count = Math.min(MOST_COINS, Math.ceil(Math.sqrt(amount)));
  await Promise.all(
    Array.from({ length: count }, async (_, index) => {
      await pause(index * COIN_GAP_MS);
      await fly('coin', from, document.querySelector('[data-wallet]'));
      sounds.coin();
    }),
  );
}
