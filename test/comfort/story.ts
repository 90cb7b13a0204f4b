// A branch with two refusals and an answer, as a real reviewer might word them. The texts are model-written.
import { createProject } from '../helpers/reviews.ts';

const BEFORE = `import { findUser } from './users.js';

const sessions = new Map();

export async function login(name, password) {
  const user = await findUser(name);
  if (!user) return undefined;
  return user.check(password) ? open(user) : undefined;
}

function open(user) {
  const token = crypto.randomUUID();
  sessions.set(token, user);
  return token;
}
`;

const FIRST = BEFORE.replace('new Map();', 'new Map();\nconst failures = new Map();')
  .replace('  const user =', '  if (failures.get(name) > 5) return undefined;\n  const user =')
  .replace(
    '  return user.check(password) ? open(user) : undefined;',
    '  if (user.check(password)) return open(user);\n  failures.set(name, failures.get(name) + 1);',
  );

const SECOND = FIRST.replace('failures.get(name) + 1', '(failures.get(name) ?? 0) + 1')
  .replace('const sessions', 'const MAX_FAILURES = 5;\nconst sessions')
  .replace('> 5', '>= MAX_FAILURES');

const FINDINGS = [
  {
    severity: 'high',
    path: 'src/login.js',
    line: 11,
    title: 'The first failure stores NaN, so the limit never applies',
    evidence:
      'For a name with no entry, `failures.get(name)` is `undefined`, and adding 1 gives `NaN`. No comparison with `NaN` holds, so passwords can be guessed without end.',
    fix: 'Start from zero: `(failures.get(name) ?? 0) + 1`.',
  },
  {
    severity: 'medium',
    path: 'src/login.js',
    line: 7,
    title: 'A locked account never opens again',
    evidence:
      'Nothing removes an entry from `failures`. Anyone who knows a name can lock that user out until the process restarts.',
    fix: 'Store the time of the last failure, and let the entry lapse.',
  },
];

export function loginStory() {
  const project = createProject({ files: { 'src/login.js': BEFORE } });
  const review = (text, answer) => {
    project.write({ 'src/login.js': text });
    project.commit('Limit failed logins');
    project.reviewer.will({ answer: { verdict: 'REVISE', coverage: ['src/login.js'], ...answer } });
    return project.shipGate('review', '--commit', 'HEAD');
  };
  project.git('switch', '--quiet', '--create', 'login-limit');
  const first = review(FIRST, { summary: 'The limit does not work yet.', findings: FINDINGS });
  project.shipGate('answer', 'F2', '--reject', 'Support unlocks accounts by hand.');
  const second = review(SECOND, {
    summary: 'The count is right now. The lockout remains.',
    earlier: [
      { id: 'F1', status: 'closed', reason: 'It starts from zero now.' },
      { id: 'F2', status: 'open', reason: 'The map is private to this module, so support cannot.' },
    ],
  });
  return { ...project, first, second };
}
