import { computed, inject, type ComputedRef, type InjectionKey } from 'vue';

export interface FieldAttributes {
  id?: string;
  'aria-describedby'?: string;
  'aria-invalid'?: boolean;
}

export const FIELD: InjectionKey<ComputedRef<FieldAttributes>> = Symbol('field');

/** What ties a control to the label, hint and problems of the field around it. */
export function useField(): ComputedRef<FieldAttributes> {
  return inject(
    FIELD,
    computed(() => ({})),
  );
}
