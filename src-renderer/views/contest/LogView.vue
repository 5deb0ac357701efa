<script setup lang="ts">
import { Redo2, Undo2 } from '@lucide/vue';
import { computed, ref } from 'vue';
import type { LogEntry } from '../../../src-shared/contract/contest-changes.ts';
import { headlineOf, plainWords } from '../../../src-shared/log-words.ts';
import { api } from '../../api.ts';
import AppBadge from '../../components/AppBadge.vue';
import AppButton from '../../components/AppButton.vue';
import AppNotice from '../../components/AppNotice.vue';
import AsyncView from '../../components/AsyncView.vue';
import PageStepper from '../../components/PageStepper.vue';
import { useAction } from '../../composables/async.ts';
import { formatMoment } from '../../moments.ts';
import { useContest, useLive } from '../../stores/contest.ts';
import { useHostChange } from './changes.ts';

const contest = useContest();
const { file } = contest;
const limit = 200;
const offset = ref(0);
const log = useLive(['audit'], (signal) => api.contestChanges.log({ file, offset: offset.value, limit }, { signal }));

/** A change may have many entries, and its button is on the one that says best what it was. */
const rows = computed(() => {
  const entries = log.data?.rows ?? [];
  const changes = Map.groupBy(entries, ({ change }) => change);
  const headlines = new Set([...changes].flatMap(([change, parts]) => (change === null ? [] : headlineOf(parts))));
  return entries.map((entry) => ({ ...entry, words: plainWords(entry, formatMoment), leads: headlines.has(entry) }));
});

const makeChange = useHostChange();
const reverse = useAction(
  (_, { id, undone, words }: LogEntry & { words: string }) =>
    makeChange(
      { kind: undone ? 'redo' : 'undo', entries: [id] },
      {
        title: undone ? 'Make this change again?' : 'Undo this change?',
        text: `“${words}”`,
        action: undone ? 'Redo' : 'Undo',
      },
    ),
  { inline: true },
);
</script>

<template>
  <div class="page fill">
    <div class="row spread">
      <p class="muted">
        All that was done to this contest, newest first. You can undo your own changes; what teams did stays.
      </p>
      <PageStepper v-model="offset" :total="log.data?.total ?? 0" :limit />
    </div>
    <AppNotice v-if="reverse.error" tone="bad">{{ reverse.error }}</AppNotice>
    <AsyncView :state="log">
      <div :key="offset" class="panel scrolls" tabindex="0" role="region" aria-label="Log">
        <table class="table">
          <thead>
            <tr>
              <th>When</th>
              <th>Kind</th>
              <th>What</th>
              <th><span class="sr-only">Actions</span></th>
            </tr>
          </thead>
          <tbody>
            <tr v-for="row in rows" :key="row.id">
              <td class="muted when">{{ formatMoment(row.at) }}</td>
              <td>
                <AppBadge>{{ row.action }}</AppBadge>
              </td>
              <td class="what">
                <del v-if="row.undone" class="muted">{{ row.words }}</del>
                <template v-else>{{ row.words }}</template>
              </td>
              <td class="num">
                <AppButton
                  v-if="row.leads && !contest.overview.readOnly"
                  size="sm"
                  variant="ghost"
                  :icon="row.undone ? Redo2 : Undo2"
                  @click="reverse.run(row)"
                  >{{ row.undone ? 'Redo' : 'Undo' }}</AppButton
                >
              </td>
            </tr>
          </tbody>
        </table>
      </div>
    </AsyncView>
  </div>
</template>

<style scoped>
.when {
  font-variant-numeric: tabular-nums;
  white-space: nowrap;
}
.what {
  width: 100%;
  overflow-wrap: anywhere;
}
</style>
