/** What a long call is doing now. `done` and `total` are there when it can count. */
export interface Progress {
  message: string;
  done?: number;
  total?: number;
  /** Something to read, which should stay on the screen. */
  isNotice?: boolean;
}

/** What every library call takes. */
export interface Options {
  /** Any folder inside the repository. Default: the current folder. */
  cwd?: string;
  /** Ends the call with the code `aborted`. */
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}
