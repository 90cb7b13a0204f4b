/** Files that are made to hold secrets, and the values there that no key announces. */
import { isProgram } from '../diff/kinds.ts';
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
// A value, or a line of base64. A file that is embedded with `|` lies deeper, and has keys of its own.
const MANIFEST_VALUE =
  /^(?<indent> +)(?:(?<key>[\w.-]+): +["']?(?![|>])|(?=[A-Za-z\d+/]+=*\r?$))(?<value>[^\s"'#][^\r\n"'#]*(?<! ))/gm;
const CALL = /[\w$]\(.*\)/;
// A SealedSecret or an ExternalSecret is made to be published.
const OTHER_MANIFEST = /^kind: (?!["']?Secret\b)/m;

export function isStore(path: string): boolean {
  return STORE.test(path) && !/(^|\/)\.(git(ignore|keep|attributes)|keep)$/.test(path);
}

/** Whether a password in this file is a real one. In `.env.example` or `locales/de/credentials.json` it is not. */
export function holdsPasswords(path: string, bytes: Buffer): boolean {
  return (
    isStore(path) &&
    !SAMPLE.test(path) &&
    !isProgram(path, bytes) &&
    !OTHER_MANIFEST.test(bytes.toString('latin1'))
  );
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

/** The data of a Kubernetes Secret, which may as well be a host's name. */
export function findInManifests(text: string): Secret[] {
  let offset = 0;
  return text.split(/^(?=---)/m).flatMap((document) => {
    const start = offset;
    offset += document.length;
    if (!/^[ -]{0,40}kind: ["']?Secret["']?\r?$/m.test(document)) return [];
    return [...document.matchAll(MANIFEST_DATA)].flatMap((data) => {
      const body = data[2] ?? '';
      const depth = /^ +(?=[^\s#])/m.exec(body)?.[0];
      return [...body.matchAll(MANIFEST_VALUE)].flatMap((match): Secret[] => {
        const { indent, key, value = '' } = match.groups ?? {};
        if ((key && indent !== depth) || isStandIn(value) || CALL.test(value)) return [];
        const end = start + (data.indices?.[2]?.[0] ?? 0) + match.index + match[0].length;
        return [{ start: end - value.length, end, kind: 'Kubernetes Secret', evidence: 'likely' }];
      });
    });
  });
}
