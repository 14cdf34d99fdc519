// Every view has an address, as "#/register?kind=EMAIL".

/**
 * @param {string} view
 * @param {Record<string, string | undefined>} parameters Empty ones are left out.
 */
export function linkTo(view, parameters = {}) {
  const query = new URLSearchParams();
  for (const [name, value] of Object.entries(parameters)) if (value) query.set(name, value);
  return `#/${view}${query.size ? `?${query}` : ""}`;
}

export function currentLink() {
  const [, view, query] = /^#?\/?([^?]*)\??(.*)$/s.exec(location.hash) ?? [];
  return { view, parameters: Object.fromEntries(new URLSearchParams(query)) };
}

/** @typedef {(parameters: Record<string, string>) => (Node | false | undefined)[]} View */
