// Calls to the public API. A credential is {secret, variable}: curl lines show only `$variable`.

const PATIENCE_MS = 40_000; // longer than the longest poll
const RESEND_AFTER_S = [0.5, 1, 2, 4];
const LONGEST_BACKOFF_S = 15;
const DEAD_LINK =
  "This link no longer works: it has been replaced or cut short, or what it led to has been deleted. Ask for a new one.";

/** A refusal in the service's own words. `status` is 0 if no answer came. */
export class Problem extends Error {
  name = "Problem";

  constructor({ status, code, detail, errors = [] }, retryAfter = 0) {
    super(detail);
    Object.assign(this, { status, code, errors, retryAfter });
  }

  /** Whether the service itself said nothing. A proxy's refusal has no code. */
  get unanswered() {
    return this.status === 0 || (this.status >= 502 && !this.code);
  }

  /** Whether the same request may succeed later. */
  get passing() {
    return this.status === 0 || this.status === 429 || this.status >= 500;
  }
}

export function address(path, query = {}) {
  // Relative, so the page also works behind a proxy that adds a prefix.
  const url = new URL(`v1/${path}`, document.baseURI);
  for (const [name, value] of Object.entries(query))
    if (value != null) url.searchParams.set(name, value);
  return url.href;
}

async function call(path, { method, body, query, credential, signal, headers = {} }) {
  signal?.throwIfAborted();
  const attempt = new AbortController();
  const giveUp = () => attempt.abort();
  const timer = setTimeout(giveUp, PATIENCE_MS);
  signal?.addEventListener("abort", giveUp);
  const isFile = body instanceof Blob || body instanceof FormData;
  let response;
  try {
    response = await fetch(address(path, query), {
      method: method ?? (body ? "POST" : "GET"),
      body: isFile ? body : body && JSON.stringify(body),
      headers: {
        ...headers,
        ...(body && !isFile && { "Content-Type": "application/json" }),
        ...(credential && { Authorization: `Bearer ${credential.secret}` }),
      },
      // Otherwise a browser makes two tabs that poll the same address take turns.
      cache: credential ? "no-store" : "default",
      signal: attempt.signal,
    });
    if (response.status < 500) dispatchEvent(new Event("reached"));
    if (response.status === 204) return null;
    const isPicture = response.headers.get("Content-Type")?.startsWith("image/");
    if (response.ok) return await (isPicture ? response.blob() : response.json());
  } catch {
    signal?.throwIfAborted();
    throw new Problem({
      status: 0,
      detail: "The service cannot be reached. Check your connection.",
    });
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", giveUp);
  }
  const { status } = response;
  const problem = await response.json().catch(() => ({})); // a proxy may answer in HTML
  const retryAfter = Number(response.headers.get("Retry-After")) || 0;
  if (status === 401 && credential?.variable === "TOKEN") problem.detail = DEAD_LINK;
  throw new Problem({ detail: `The service answered ${status}.`, ...problem, status }, retryAfter);
}

export const get = (path, settings = {}) => call(path, settings);
export const post = (path, body, settings = {}) => call(path, { ...settings, body });
export const remove = (path, settings = {}) => call(path, { ...settings, method: "DELETE" });

// By path: the last request that may or may not have been done, and its Idempotency-Key.
const unanswered = new Map();

/**
 * A POST that stores something. It is sent again under one Idempotency-Key, so it happens once.
 * If no answer ever comes, the user's own next try of the same request has that key too.
 */
export async function store(path, body, settings = {}) {
  const isFile = body instanceof Blob || body instanceof FormData;
  const request = isFile ? body : JSON.stringify([body, settings.query, settings.credential]);
  const earlier = unanswered.get(path);
  unanswered.delete(path);
  // crypto.randomUUID is missing on plain HTTP, which a server at home may well use.
  const fresh = crypto.getRandomValues(new Uint32Array(4)).join("-");
  const key = earlier?.request === request ? earlier.key : fresh;
  try {
    return await resending(path, { ...settings, body, headers: { "Idempotency-Key": key } });
  } catch (error) {
    if (error.passing) unanswered.set(path, { request, key });
    throw error;
  }
}

async function resending(path, settings) {
  for (const seconds of RESEND_AFTER_S) {
    try {
      return await call(path, settings);
    } catch (error) {
      if (!error.passing || error.retryAfter > RESEND_AFTER_S.at(-1)) throw error;
      await pause(Math.max(seconds, error.retryAfter));
    }
  }
  return call(path, settings);
}

export const pause = (seconds) => new Promise((resolve) => setTimeout(resolve, seconds * 1000));

/** A pause that ends early when the device is back online or the tab is looked at again. */
export function rest(seconds) {
  return new Promise((resolve) => {
    const over = new AbortController();
    const wake = () => (over.abort(), resolve());
    setTimeout(wake, seconds * 1000);
    addEventListener("online", wake, { signal: over.signal });
    document.addEventListener("visibilitychange", wake, { signal: over.signal });
  });
}

/** The rest before another try, after so many earlier failures. */
export function backOff(error, failures) {
  const seconds = Math.min(2 ** failures, LONGEST_BACKOFF_S) * (0.5 + Math.random() / 2);
  return rest(Math.max(error.retryAfter, seconds));
}

/** `post` for a calculation whose answer never changes, keeping the latest answers. */
export function remembering(path, settings = {}, most = 300) {
  const answers = new Map();
  return (body) => {
    const key = JSON.stringify(body);
    if (!answers.has(key)) {
      if (answers.size >= most) answers.delete(answers.keys().next().value);
      answers.set(
        key,
        post(path, body, settings).catch((error) => {
          answers.delete(key);
          throw error;
        }),
      );
    }
    return answers.get(key);
  };
}

/** Runs `job` once at a time. All calls made meanwhile share one further run. */
export function oneAtATime(job) {
  let last = Promise.resolve();
  let next = null;
  return () => {
    next ??= last
      .catch(() => {})
      .then(() => {
        [last, next] = [next, null];
        return job();
      });
    return next;
  };
}
