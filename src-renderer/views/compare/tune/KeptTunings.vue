<script setup lang="ts">
import { Trash2 } from '@lucide/vue';
import type { KeptTuning } from '../../../../src-shared/contract/tune.ts';
import { counted, formatNumber } from '../../../../src-shared/format.ts';
import { api } from '../../../api.ts';
import AppButton from '../../../components/AppButton.vue';
import AppCard from '../../../components/AppCard.vue';
import AppNotice from '../../../components/AppNotice.vue';
import IconButton from '../../../components/IconButton.vue';
import { useAction } from '../../../composables/async.ts';
import { confirm } from '../../../composables/confirm.ts';
import { fileName } from '../../../links.ts';
import { useTune } from '../../../stores/tune.ts';

const tune = useTune();
// A terminal may have tuned meanwhile.
void tune.kept.reload();

const removing = useAction(async (_, { key, runs }: KeptTuning) => {
  const text = `Its ${counted(runs, 'run')} would have to be played again.`;
  if (!(await confirm({ title: 'Remove this tuning?', text, action: 'Remove' }))) return;
  await api.tune.remove({ key });
  await tune.kept.reload();
});
</script>

<template>
  <AppNotice v-if="tune.kept.error" tone="bad">{{ tune.kept.error }}</AppNotice>
  <AppCard v-else-if="tune.kept.data?.length" title="Earlier tunings" flush>
    <table class="table">
      <thead>
        <tr>
          <th>Program</th>
          <th>Knobs</th>
          <th class="num">Runs</th>
          <th>Last played</th>
          <th><span class="sr-only">Actions</span></th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="kept in tune.kept.data" :key="kept.key">
          <th scope="row" class="words" :title="kept.request.program">
            {{ fileName(kept.request.program) }} <span class="muted">on {{ fileName(kept.request.problem) }}</span>
          </th>
          <td class="words">{{ kept.request.knobs.join(' ') }}</td>
          <td class="num">{{ formatNumber(kept.runs) }} of {{ formatNumber(kept.request.budget) }}</td>
          <td>{{ new Date(kept.playedAt).toLocaleString([], { dateStyle: 'medium', timeStyle: 'short' }) }}</td>
          <td>
            <div class="row nowrap">
              <AppButton size="sm" @click="tune.open(kept.request)">{{ kept.finished ? 'Show' : 'Resume' }}</AppButton>
              <IconButton size="sm" :icon="Trash2" label="Remove" @click="removing.run(kept)" />
            </div>
          </td>
        </tr>
      </tbody>
    </table>
  </AppCard>
</template>

<style scoped>
.words {
  overflow-wrap: anywhere;
  white-space: normal;
}
</style>
