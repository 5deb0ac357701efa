import { CircleAlert, CircleCheck, Info, TriangleAlert } from '@lucide/vue';

export const toneIcons = { good: CircleCheck, bad: CircleAlert, warn: TriangleAlert, info: Info };
