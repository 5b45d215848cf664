/** The flags that `run` and `apply` share. */
export interface OutputFlags {
  out: string;
  pdf?: boolean;
  xlsx?: boolean;
  threads?: number;
  semicolons?: boolean;
  excel?: boolean;
  failOnUndercoverage?: boolean;
  /** For `run` only. */
  saveModel?: string;
}
