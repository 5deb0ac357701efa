import { inject, type ComputedRef, type InjectionKey } from 'vue';

type FieldAttributes = ComputedRef<{ id: string; 'aria-describedby'?: string; 'aria-invalid'?: boolean }>;
export const fieldKey: InjectionKey<FieldAttributes> = Symbol('field');

/** What ties an input to the label and the hint of the FormField around it, if there is one. */
export function useField(): FieldAttributes | undefined {
  return inject(fieldKey, undefined);
}
