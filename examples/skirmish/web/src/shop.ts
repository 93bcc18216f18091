import type { Api } from '@tickwright/client';
import type { Look, Skirmish } from './generated/skirmish.ts';

/** A player's saved data, as `src/arcade.rs` writes it. */
export interface Wallet {
  coins: number;
  looks: Look[];
  wearing: Look | null;
}

const EMPTY: Wallet = { coins: 0, looks: [], wearing: null };

/** Shows the player's coins, and what those buy. Returns the function that stops following them. */
export function mountShop(
  parent: HTMLElement,
  api: Api<Skirmish>,
  { prices }: Skirmish['data'],
): () => void {
  const coins = document.createElement('p');
  const refusal = Object.assign(document.createElement('p'), { role: 'alert' });
  const offers = prices.map(([look, price]) => {
    const button = Object.assign(document.createElement('button'), { onclick: () => wear(look) });
    return { look, price, button };
  });
  parent.id = 'shop';
  parent.append(coins, ...offers.map(({ button }) => button), refusal);

  function wear(look: Look): void {
    const headers = { 'content-type': 'application/json' };
    refusal.textContent = '';
    api.session
      .fetch('/wear', { method: 'POST', headers, body: JSON.stringify(look) })
      .catch((error: Error) => (refusal.textContent = error.message));
  }

  function show(wallet: Wallet): void {
    coins.textContent = `You have ${wallet.coins} coins. Ranked matches pay 30 for a win, or 10.`;
    for (const { look, price, button } of offers) {
      const isOwned = wallet.looks.includes(look);
      const isWorn = wallet.wearing === look;
      button.disabled = !isOwned && wallet.coins < price;
      button.ariaPressed = String(isWorn);
      if (isOwned) button.textContent = `${isWorn ? 'Wearing' : 'Wear'} the ${look}`;
      else button.textContent = `Buy a ${look}: ${price}`;
    }
  }

  show(EMPTY);
  return api.watchData<Wallet>((wallet) => show(wallet ?? EMPTY));
}
