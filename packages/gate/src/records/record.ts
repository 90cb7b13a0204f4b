import type { Repository } from '@ship-gate/core';
import type { SealedReceipt } from './envelope.ts';
import type { Request } from './request.ts';

/** A receipt, or a request that has none. */
export interface ReviewRecord {
  name: string;
  /** The request's path in the repository, whether or not it is there. */
  file: string;
  /** Beside a receipt, only the request that lies on disk. */
  request?: Request;
  receipt?: SealedReceipt;
  /** Whether its receipt is in the working tree. */
  isOnDisk?: boolean;
  /** Whether its receipt is in the git folder. */
  isAtHome?: boolean;
  /** Whether the commit that was asked about holds it. */
  isCommitted?: boolean;
  /** Whether only the shared ref holds it. It then counts for nothing unless a trusted key signed it. */
  isShared?: boolean;
}

/** The folders of one kind of record: reviews of code, or of plans. */
export interface Shelves {
  repository: Repository;
  /** From the root of the working tree. */
  folder: string;
  /** In the git folder. */
  home: string;
}
