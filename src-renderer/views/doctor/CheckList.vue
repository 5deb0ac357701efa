<script setup lang="ts">
import { Circle, CircleCheck, CircleMinus, CircleX, LoaderCircle } from '@lucide/vue';
import type { Check } from '../../../src-shared/contract/doctor.ts';

defineProps<{
  checks: readonly (Check & { version?: string | null })[];
  /** The one that is being tried. */
  current?: Check;
  /** Leaves out the detail of what works. */
  terse?: boolean;
  /** Advice that the page already shows. */
  said?: string;
}>();

const looks = {
  waiting: { icon: Circle, label: 'Not tried yet' },
  works: { icon: CircleCheck, label: 'Works' },
  absent: { icon: CircleMinus, label: 'Absent' },
  fails: { icon: CircleX, label: 'Fails' },
};
</script>

<template>
  <ul>
    <li v-for="check in checks" :key="check.id" :class="check.status">
      <LoaderCircle v-if="check === current" class="spin" :size="16" role="img" aria-label="Being tried" />
      <component :is="looks[check.status].icon" v-else :size="16" role="img" :aria-label="looks[check.status].label" />
      <div class="grow">
        <div class="row spread nowrap">
          <span class="name">{{ check.name }}</span>
          <span v-if="check.version" class="muted small truncate" :title="check.version">{{ check.version }}</span>
        </div>
        <p v-if="check.detail && !(terse && check.works)" class="muted small">{{ check.detail }}</p>
        <p v-if="check.advice && check.advice !== said" class="small advice">{{ check.advice }}</p>
      </div>
    </li>
  </ul>
</template>

<style scoped>
ul {
  padding: 0;
  list-style: none;
}
li {
  display: flex;
  gap: 10px;
  padding: 7px 16px;
}
li + li {
  border-top: 1px solid var(--border);
}
svg {
  margin-top: 2px;
  color: var(--text-3);
}
.works svg {
  color: var(--good);
}
.fails svg {
  color: var(--bad);
}
.name {
  flex: none;
  font-weight: 520;
}
.waiting .name {
  color: var(--text-3);
}
.advice {
  white-space: pre-wrap;
  overflow-wrap: anywhere;
}
</style>
