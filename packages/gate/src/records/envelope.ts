import { sign, verify } from 'node:crypto';
import { ShipGateError } from '@ship-gate/core';
import * as v from 'valibot';
import { importPublicKey, type SigningKey } from './key.ts';
import { malformedRecord } from './malformed.ts';
import {
  type Heading,
  HeadingSchema,
  type Receipt,
  ReceiptSchema,
  withoutProse,
} from './receipt.ts';

const FORMAT_VERSION = 2;
const READABLE_VERSIONS = [1, FORMAT_VERSION];
const PAYLOAD_TYPE = 'application/vnd.in-toto+json';
const PREDICATE_TYPE = 'urn:ship-gate:receipt';

const Envelope = v.object({
  payloadType: v.literal(PAYLOAD_TYPE),
  payload: v.string(),
  signatures: v.tuple([v.object({ keyid: v.string(), sig: v.string() })]),
});
const statementOf = <Predicate extends v.GenericSchema>(predicate: Predicate) =>
  v.object({ predicateType: v.literal(PREDICATE_TYPE), predicate });
const Versioned = statementOf(v.object({ formatVersion: v.number() }));
const Brief = statementOf(v.object({ ...HeadingSchema.entries, formatVersion: v.number() }));
// What every later format has to keep, so that we can tell what it is about.
const Digest = v.object({ shipGateFingerprint: v.string(), gitTree: v.optional(v.string()) });
const OfAnyFormat = v.object({ subject: v.tuple([v.object({ digest: Digest })]) });
const Whole = statementOf(ReceiptSchema);

export interface SignedReceipt extends Receipt {
  /** The public key that signed it. Undefined if the signature does not hold. */
  signer: string | undefined;
}

/** A receipt file, read no further than needed: a signature costs more than all the rest. */
export interface SealedReceipt extends Heading {
  /** The key that claims to have signed it. */
  keyid: string;
  /** The whole file. */
  text: string;
  /** Format 1 holds a reviewer's prose, which may quote a secret. */
  hasProse: boolean;
  /** Of a format that we cannot read. It stands as a refusal, and `open` throws. */
  isNewer?: boolean;
  /** `keyid`, if the signature holds. Unlike `open`, it never throws. */
  signer: () => string | undefined;
  open: () => SignedReceipt;
}

/** The text of a receipt file: an in-toto statement in a DSSE envelope. */
export function sealReceipt(receipt: Receipt, key: SigningKey): string {
  // A fingerprint is not the SHA-256 of any file, so other tools must not take it for one.
  const digest = receipt.plan
    ? { sha256: receipt.fingerprint }
    : { shipGateFingerprint: receipt.fingerprint, gitTree: receipt.tree };
  const payload = Buffer.from(
    JSON.stringify({
      _type: 'https://in-toto.io/Statement/v1',
      subject: [{ name: receipt.plan ?? '.', digest }],
      predicateType: PREDICATE_TYPE,
      predicate: { formatVersion: FORMAT_VERSION, ...withoutProse(receipt) },
    }),
  );
  const sig = sign(null, signedBytes(payload), key.privateKey).toString('base64');
  const envelope: v.InferInput<typeof Envelope> = {
    payloadType: PAYLOAD_TYPE,
    payload: payload.toString('base64'),
    signatures: [{ keyid: key.publicKey, sig }],
  };
  return `${JSON.stringify(envelope, null, 2)}\n`;
}

/** Reads the receipt file `file`. */
export function parseReceipt(text: string, file: string): SealedReceipt {
  const envelope = attempt(file, () => v.parse(Envelope, JSON.parse(text)));
  const payload = (): Buffer => Buffer.from(envelope.payload, 'base64');
  const { formatVersion, ...heading } = attempt(
    file,
    () => v.parse(Brief, readStatement(payload(), file)).predicate,
  );
  const signature = signatureOf(envelope);
  let opened: SignedReceipt | undefined;
  // It decodes the payload again. Keeping thousands decoded would cost far more.
  const open = (): SignedReceipt => {
    opened ??= {
      ...attempt(file, () => v.parse(Whole, readStatement(payload(), file)).predicate),
      signer: signature.signer(),
    };
    return opened;
  };
  return Object.assign(heading, signature, { open, text, hasProse: formatVersion === 1 });
}

/** As much as can be known of a receipt for which `parseReceipt` threw `unknownFormat`. */
export function parseNewerReceipt(text: string, unknownFormat: Error): SealedReceipt | undefined {
  const envelope = v.parse(Envelope, JSON.parse(text));
  const statement = JSON.parse(Buffer.from(envelope.payload, 'base64').toString());
  if (!v.is(OfAnyFormat, statement)) return undefined;
  const { shipGateFingerprint: fingerprint, gitTree: tree } = statement.subject[0].digest;
  return {
    ...signatureOf(envelope),
    kind: 'review',
    outcome: 'refused',
    fingerprint,
    tree,
    completedAt: '9999-12-31T00:00:00.000Z',
    follows: [],
    lastFinding: 0,
    text,
    hasProse: false,
    isNewer: true,
    open() {
      throw unknownFormat;
    },
  };
}

function signatureOf({
  payload,
  signatures: [{ keyid, sig }],
}: v.InferOutput<typeof Envelope>): Pick<SealedReceipt, 'keyid' | 'signer'> {
  let holds: boolean | undefined;
  const signer = (): string | undefined => {
    holds ??= isSignedBy(keyid, Buffer.from(payload, 'base64'), Buffer.from(sig, 'base64'));
    return holds ? keyid : undefined;
  };
  return { keyid, signer };
}

function readStatement(payload: Buffer, file: string): unknown {
  const statement = JSON.parse(payload.toString());
  if (READABLE_VERSIONS.includes(statement?.predicate?.formatVersion)) return statement;
  const { formatVersion } = v.parse(Versioned, statement).predicate;
  throw new ShipGateError(
    'unknown-format',
    `${file} has format version ${formatVersion}, and this ship-gate reads up to version ${FORMAT_VERSION}. Install a newer one.`,
  );
}

function isSignedBy(keyid: string, payload: Buffer, signature: Buffer): boolean {
  try {
    return verify(null, signedBytes(payload), importPublicKey(keyid), signature);
  } catch {
    return false;
  }
}

// DSSE's pre-authentication encoding.
function signedBytes(payload: Buffer): Buffer {
  const header = `DSSEv1 ${PAYLOAD_TYPE.length} ${PAYLOAD_TYPE} ${payload.length} `;
  return Buffer.concat([Buffer.from(header), payload]);
}

function attempt<Value>(file: string, read: () => Value): Value {
  try {
    return read();
  } catch (cause) {
    if (cause instanceof ShipGateError) throw cause;
    const why = v.isValiError(cause)
      ? `${v.getDotPath(cause.issues[0]) ?? 'its content'} is missing or wrong`
      : 'its JSON is broken';
    throw malformedRecord(file, `is not a receipt: ${why}`, cause);
  }
}
