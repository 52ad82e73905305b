// The GraphQL client.

export const PAGE_INFO = "totalCount pageInfo { hasNextPage endCursor }";
export const MAX_PAGE_SIZE = 1000;

const NO_ANSWER = { errors: [{ message: "The server does not answer.", extensions: { code: "NO_ANSWER" } }] };
const PASSING = ["NO_ANSWER", "TIMEOUT", "STORE_UNAVAILABLE", "RATE_LIMITED"];
const DECISION = "{ id summary author time property }";

// Shared by all tabs. `canDecide` is set once the server has accepted the token.
export const curator = {
  canDecide: false,
  get token() { return localStorage.getItem("token") ?? ""; },
  set token(token) { localStorage.setItem("token", token); },
  get name() { return localStorage.getItem("name") ?? ""; },
  set name(name) { localStorage.setItem("name", name); },
  get author() { return this.name || "web"; },
};

/** Whether the same request may succeed later. It may also have taken effect. */
export const isPassing = (error) => PASSING.includes(error.code);

/** With one, a decision can be sent again and is still made once. `randomUUID` would need HTTPS. */
export const newRequestId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

export async function ask(query, variables = {}) {
  const headers = { "Content-Type": "application/json" };
  if (curator.token) headers.Authorization = `Bearer ${curator.token}`;
  const request = { method: "POST", headers, body: JSON.stringify({ query, variables }) };
  const { data, errors } = await fetch("graphql", request)
    .then((response) => response.json())
    .catch(() => NO_ANSWER);
  if (!errors) return data;
  const { code } = errors[0].extensions;
  let { message } = errors[0];
  if (code === "UNAUTHENTICATED") {
    dispatchEvent(new Event("refused"));
    message = "That needs the server's token. Open the link that `synograph serve` printed, or enter the token above.";
  }
  throw Object.assign(new Error(message), { code });
}

/** Runs a mutation whose arguments are texts, lists of texts or booleans, and gives its outcome. */
export async function mutate(name, variables) {
  function type(key) {
    const text = name === "undo" && key !== "madeAt" ? "ID!" : "String!";
    return typeof variables[key] === "boolean" ? "Boolean!" : Array.isArray(variables[key]) ? `[${text}]!` : text;
  }
  const keys = Object.keys(variables);
  const { outcome } = await ask(
    `mutation (${keys.map((key) => `$${key}: ${type(key)}`)}) {
      outcome: ${name}(${keys.map((key) => `${key}: $${key}`)}) {
        pending decision ${DECISION} changed ${DECISION} replaced ${DECISION} restored ${DECISION}
        namesakes { id label version }
      }
    }`,
    variables,
  );
  return outcome;
}
