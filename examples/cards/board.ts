import type { Board, BoardUpdate } from 'kibitz/game';
import './board.css';
import { highest, isStowaway, worth, type Card } from './cards';
import type game from './game';

type Update = BoardUpdate<typeof game>;

const SIGNS = { spades: '♠', hearts: '♥', clubs: '♣', diamonds: '♦' };

const board: Board<typeof game> = (element, { mode, send }) => {
  const table = add(element, 'div', `table ${mode}`);
  const places = add(table, 'div', 'places');
  const caption = add(table, 'p', 'caption');
  const hand = add(table, 'div', 'hand');
  caption.ariaLive = 'polite';
  // The hand has the focus between turns, so that the keyboard keeps its place.
  hand.tabIndex = -1;

  function drawHand({ view, moves, seat }: Update): void {
    const focused = hand.matches(':focus-within');
    const cards = seat === null ? [] : view.hands[seat].filter((card) => card !== null);
    hand.replaceChildren();
    cards.forEach((card, index) => {
      const move = moves.find(({ suit, rank }) => suit === card.suit && rank === card.rank);
      const face = addCard(hand, card, move ? 'button' : 'div');
      face.style.setProperty('--fan', String(index - (cards.length - 1) / 2));
      face.classList.toggle('barred', moves.length > 0 && !move);
      if (move) face.onclick = () => void send(move);
    });
    if (focused) (hand.querySelector('button') ?? hand).focus({ preventScroll: true });
  }

  hand.onkeydown = ({ key }) => {
    const buttons = [...hand.querySelectorAll('button')];
    const at = buttons.findIndex((button) => button.matches(':focus'));
    if (key === 'ArrowLeft') buttons[at - 1]?.focus();
    if (key === 'ArrowRight') buttons[at + 1]?.focus();
  };

  return {
    update(update) {
      places.replaceChildren();
      for (const seat of update.players.keys()) addPlace(places, seat, update);
      caption.textContent = describe(update);
      if (mode === 'play') drawHand(update);
    },
  };
};
export default board;

/** A seat's score, the card that it played, and those that it holds. */
function addPlace(places: HTMLElement, owner: number, { view, players, seat, turn, events }: Update): void {
  const place = add(places, 'div', turn.includes(owner) ? 'place to-play' : 'place');
  place.style.setProperty('--seat', `var(--seat-${owner})`);
  add(place, 'div', 'name').textContent = owner === seat ? 'You' : players[owner].name;
  add(place, 'div', 'score').textContent = points(view.scores[owner]);

  // A trick that was taken stays in sight until the next is led.
  const trick = view.trick.length > 0 ? view.trick : view.taken;
  const card = trick.find((played) => played.seat === owner);
  const face = card ? addCard(place, card) : add(place, 'div', 'card empty');
  face.classList.toggle('new', card !== undefined && card === trick.at(-1) && events.length > 0);
  const tag = add(place, 'div', 'tag');
  if (card && card === highest(trick)) tag.textContent = trick === view.taken ? 'Took it' : 'Highest';
  if (card && isStowaway(card, trick)) add(tag, 'span', 'stowaway').textContent = 'Stowaway';

  const held = add(place, 'div', 'held');
  for (const each of view.hands[owner]) {
    if (each) addCard(held, each);
    else add(held, 'div', 'back');
  }
}

function describe({ view: { trick, taken }, players, seat }: Update): string {
  if (trick.length > 0) return `Follow ${trick[0].suit} if you can. So far the trick is worth ${points(worth(trick))}.`;
  if (taken.length === 0) return 'The highest card of the suit that is led takes the trick.';
  const taker = highest(taken).seat;
  return `${taker === seat ? 'You' : players[taker].name} took the trick, for ${points(worth(taken))}.`;
}

function points(count: number): string {
  return `${String(count).replace('-', '−')} ${Math.abs(count) === 1 ? 'pt' : 'pts'}`;
}

function addCard(parent: HTMLElement, { suit, rank }: Card, tag = 'div'): HTMLElement {
  const face = add(parent, tag, `card ${suit}`);
  if (tag !== 'button') face.role = 'img';
  face.ariaLabel = `${rank} of ${suit}`;
  add(face, 'span', 'rank').textContent = String(rank);
  add(face, 'span', 'suit').textContent = SIGNS[suit];
  return face;
}

function add(parent: HTMLElement, tag: string, className: string): HTMLElement {
  return parent.appendChild(Object.assign(document.createElement(tag), { className }));
}
