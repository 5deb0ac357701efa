import { shallowRef } from 'vue';

export interface Question {
  title: string;
  text: string;
  /** Listed under the text. */
  details?: string[];
  /** The label of the button that says yes: a verb. */
  action: string;
  danger?: boolean;
}

/** OverlayHost shows it. */
export const openQuestion = shallowRef<(Question & { answer(yes: boolean): void }) | null>(null);

export function confirm(question: Question): Promise<boolean> {
  openQuestion.value?.answer(false);
  return new Promise((resolve) => {
    function answer(yes: boolean): void {
      openQuestion.value = null;
      resolve(yes);
    }
    openQuestion.value = { ...question, answer };
  });
}
