/** Files that are made to hold secrets, and the values there that no key announces. */
import type { Syntax } from './literals.ts';
import { placeOf, type Secret } from './secret.ts';
import { isStandIn, looksRandom } from './values.ts';

const STORE = new RegExp(
  `(^|/)(${[
    String.raw`([^/]*\.)?(flask)?env(rc)?([\d~._-][^/]*)?|\.dev\.vars[^/]*`,
    String.raw`([^/]*[._-])?(secrets?|credentials)([._-][^/]*)?|\.?secrets/.*`,
    String.raw`[^/]*\.(key|ppk|p12|pfx|jks|keystore|tfvars|tfstate)(\.json|\.backup)?`,
    String.raw`[._]netrc|\.(npmrc|pgpass|pypirc|htpasswd|s3cfg|boto|my\.cnf|vault[-_]\w+)`,
    String.raw`\.docker/config\.json|\.kube/config|kubeconfig`,
  ].join('|')})$`,
  'i',
);
const SAMPLE =
  /(?<![a-z])(example|sample|template|dist|default|schema|test(ing|data)?|fixture|e2e|ci|locale|lang|i18n|translation|doc|md)s?(?![a-z])/i;

const PASSWORDS = [
  // A file that is one word, such as secrets/db_password.
  /^\s{0,9}([^\s=:]{4,200}={0,2})\s{0,9}$/dg,
  // .netrc, then .pgpass and .htpasswd.
  /(?:^[\t ]{0,40}|\blogin \S{1,100} )password (\S{1,200})(?=\r?$)/dgm,
  /^(?:[^\s:]{1,200}:[\d*]{1,5}:[^\s:]{1,200}:[^\s:]{1,200}:|[\w.-]{1,100}:(?=\$\w{1,9}\$|\{SHA\}))(\S{1,200})/dgm,
];
const RUN = /[\w+/-]{16,}={0,2}/dg;
const QUOTED_RUN = /(?<=["'`])[\w+/-]{16,}={0,2}(?=["'`])/dg;

const MANIFEST_DATA = /^( *)(?:data|stringData):\r?\n((?:\1 .*\r?\n?|\r?\n){1,2000})/dgm;
const MANIFEST_VALUE =
  /^ +(?:[\w.-]+: +["']?(?![|>])|(?=[A-Za-z\d+/]+=*\r?$))([^\s"'#][^\r\n"'#]*(?<! ))/dgm;

export function isStore(path: string): boolean {
  return STORE.test(path);
}

/** Whether a file such as `.env.example` or `locales/de/credentials.json` is meant to be published. */
export function isSample(path: string): boolean {
  return SAMPLE.test(path);
}

export function findInStore(text: string, { isScript, hasBareValues }: Syntax): Secret[] {
  const passwords = (isScript ? [] : PASSWORDS).flatMap((pattern) => [...text.matchAll(pattern)]);
  const runs = [...text.matchAll(hasBareValues ? RUN : QUOTED_RUN)].filter(([run]) =>
    looksRandom(run),
  );
  return [
    ...passwords
      .filter((match) => !isStandIn(match[1] ?? ''))
      .map((match): Secret => ({ ...placeOf(match), kind: 'password', evidence: 'password' })),
    ...runs.map((match): Secret => ({ ...placeOf(match), kind: 'key', evidence: 'likely' })),
  ];
}

/** The data of a Kubernetes Secret, in whichever file it is. */
export function findInManifests(text: string): Secret[] {
  let offset = 0;
  return text.split(/^(?=---)/m).flatMap((document) => {
    const start = offset;
    offset += document.length;
    if (!/^[ -]{0,40}kind: ["']?Secret["']?\r?$/m.test(document)) return [];
    return [...document.matchAll(MANIFEST_DATA)].flatMap((data) =>
      [...(data[2] ?? '').matchAll(MANIFEST_VALUE)]
        .filter((match) => !isStandIn(match[1] ?? ''))
        .map((match): Secret => {
          const place = placeOf(match, start + (data.indices?.[2]?.[0] ?? 0));
          return { ...place, kind: 'Kubernetes Secret', evidence: 'password' };
        }),
    );
  });
}
