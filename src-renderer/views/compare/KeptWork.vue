<script setup lang="ts" generic="Kept extends { playedAt: number }">
import { Trash2 } from '@lucide/vue';
import { counted, formatNumber } from '../../../src-shared/format.ts';
import AppButton from '../../components/AppButton.vue';
import AppCard from '../../components/AppCard.vue';
import AppNotice from '../../components/AppNotice.vue';
import IconButton from '../../components/IconButton.vue';
import { type AsyncState, useAction } from '../../composables/async.ts';
import { confirm } from '../../composables/confirm.ts';
import { formatMoment } from '../../moments.ts';

/** Leagues or tunings from before. The slot fills the first cells of a row, under `titles`. */
const { kept, noun, unit, progressOf, remove } = defineProps<{
  kept: AsyncState<Kept[]>;
  noun: string;
  titles: string[];
  unit: 'game' | 'run';
  progressOf: (each: Kept) => { key: string | number; done: number; total: number; finished: boolean };
  remove: (each: Kept) => Promise<unknown>;
}>();
defineEmits<{ open: [each: Kept] }>();

// A terminal may have played meanwhile.
void kept.reload();

const removing = useAction(async (_, each: Kept) => {
  const text = `Its ${counted(progressOf(each).done, unit)} would have to be played again.`;
  if (!(await confirm({ title: `Remove this ${noun}?`, text, action: 'Remove' }))) return;
  await remove(each);
  await kept.reload();
});
</script>

<template>
  <AppNotice v-if="kept.error" tone="bad">{{ kept.error }}</AppNotice>
  <AppCard v-else-if="kept.data?.length" :title="`Earlier ${noun}s`" flush>
    <table class="table">
      <thead>
        <tr>
          <th v-for="title in titles" :key="title">{{ title }}</th>
          <th class="num">{{ unit === 'game' ? 'Games' : 'Runs' }}</th>
          <th>Last played</th>
          <th><span class="sr-only">Actions</span></th>
        </tr>
      </thead>
      <tbody>
        <tr
          v-for="{ each, key, done, total, finished } in kept.data.map((each) => ({ each, ...progressOf(each) }))"
          :key
        >
          <slot v-bind="each" />
          <td class="num">{{ formatNumber(done) }} of {{ formatNumber(total) }}</td>
          <td>{{ formatMoment(each.playedAt) }}</td>
          <td>
            <div class="row nowrap actions">
              <AppButton size="sm" @click="$emit('open', each)">{{ finished ? 'Show' : 'Resume' }}</AppButton>
              <IconButton size="sm" :icon="Trash2" label="Remove" @click="removing.run(each)" />
            </div>
          </td>
        </tr>
      </tbody>
    </table>
  </AppCard>
</template>

<style scoped>
.actions {
  justify-content: end;
}
.table tbody :slotted(:is(th, td)) {
  overflow-wrap: anywhere;
  white-space: normal;
}
</style>
