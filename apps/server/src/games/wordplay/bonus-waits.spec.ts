import { seededRandom } from '#game/random';
import { MINUTE } from '#game/time';
import { FLAGS, type Moment } from './moment';
import { timelinesOf } from './timeline';

const rulesWith = (speedLevels: number) => ({ speedLevels, speedWindowMinutes: 240, streakDays: 30 });

/** Players who take up a new bonus at once or else leave it until another day, as real ones do. */
function play(speedLevels: number) {
  const random = seededRandom(7);
  let granted = 0;
  const players = Array.from({ length: 4000 }, (_, player) => {
    const keenness = 0.2 + (0.7 * player) / 4000;
    const moments: Moment[] = [];
    let waiting = false;
    for (let day = 1; day <= 4; day++) {
      const add = (flags: number) => {
        const date = `2026-01-0${day}`;
        const at = Date.parse(date) + moments.length * MINUTE;
        flags |= FLAGS.canOffer | (waiting ? FLAGS.bonusWaiting : 0);
        moments.push({ at, date, flags, matchId: null, counted: true, carried: null });
      };
      const consider = () => {
        if (!waiting || !random.chance(keenness)) return;
        waiting = false;
        add(FLAGS.bonusEnded);
      };
      add(FLAGS.newDay);
      consider();
      for (let level = 1; level <= 12; level++) {
        const grants = level % speedLevels === 0 && !waiting;
        waiting ||= grants;
        granted += Number(grants);
        add(FLAGS.frontierSolved);
        if (grants) consider();
      }
    }
    return moments;
  });
  return { granted, timelines: timelinesOf(players) };
}

it.each([
  [10, 2],
  [10, 4],
  [3, 10],
])('play at %i levels estimates the grants at %i within 7%%', (played, candidate) => {
  const estimate = play(played).timelines.reduce((sum, timeline) => sum + timeline.judge(rulesWith(candidate)), 0);
  expect(Math.abs(estimate / play(candidate).granted - 1)).toBeLessThan(0.07);
});
