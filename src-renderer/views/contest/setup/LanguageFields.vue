<script setup lang="ts">
import { RotateCw } from '@lucide/vue';
import { computed } from 'vue';
import type { Check } from '../../../../src-shared/contract/doctor.ts';
import { api } from '../../../api.ts';
import AppBadge from '../../../components/AppBadge.vue';
import AppButton from '../../../components/AppButton.vue';
import AppNotice from '../../../components/AppNotice.vue';
import AsyncView from '../../../components/AsyncView.vue';
import CheckboxInput from '../../../components/CheckboxInput.vue';
import { useStream } from '../../../composables/async.ts';
import { inTurn } from './in-turn.ts';

/** Null allows every language. */
const allowed = defineModel<string[] | null>({ required: true });

/** The list comes first and the findings one by one, because some compilers take a long time to start. */
async function* findings(signal: AbortSignal): AsyncGenerator<Check[]> {
  const tryOut = (...ids: string[]): Promise<Check[]> => api.doctor.languages({ ids }, { signal });
  const [tried, table] = await Promise.all([tryOut('binary', 'script'), api.languages.list(undefined, { signal })]);
  const waiting = table.map(({ id, name }): Check => ({
    id,
    name,
    status: 'waiting',
    works: false,
    detail: '',
    advice: '',
  }));
  for (;;) {
    yield [...tried, ...waiting];
    const next = waiting.shift();
    if (!next) return;
    tried.push(...(await inTurn(signal, () => tryOut(next.id))));
  }
}
const checks = useStream(async (signal) => findings(signal));
const looks = {
  waiting: { tone: 'neutral', words: 'Checking…' },
  works: { tone: 'good', words: 'Works' },
  absent: { tone: 'warn', words: 'Not installed' },
  fails: { tone: 'bad', words: 'Fails' },
} as const;

const allIds = computed(() => checks.data?.map(({ id }) => id) ?? []);
const isAllowed = (id: string): boolean => allowed.value?.includes(id) ?? true;
const broken = computed(
  () => checks.data?.filter(({ id, status }) => isAllowed(id) && (status === 'absent' || status === 'fails')) ?? [],
);

function allow(id: string, yes: boolean): void {
  const ids = allIds.value.filter((other) => (other === id ? yes : isAllowed(other)));
  allowed.value = ids.length === allIds.value.length ? null : ids;
}
</script>

<template>
  <AsyncView v-slot="{ data }" :state="checks" loading-label="Looking for compilers…">
    <div class="columns" style="--column: 210px; row-gap: 8px">
      <div v-for="{ id, name, status, detail } in data" :key="id" class="row nowrap">
        <CheckboxInput
          :model-value="isAllowed(id)"
          :label="name"
          :disabled="allowed?.length === 1 && isAllowed(id)"
          @update:model-value="allow(id, $event)"
        />
        <AppBadge :tone="looks[status].tone" :title="detail">{{ looks[status].words }}</AppBadge>
      </div>
    </div>
    <AppNotice v-if="broken.length > 0" tone="warn" title="Some allowed languages do not work here.">
      <div v-for="{ id, name, advice, detail } in broken" :key="id">{{ name }}: {{ advice || detail }}</div>
      <template #actions
        ><AppButton size="sm" :icon="RotateCw" :busy="checks.loading" @click="checks.reload()"
          >Check again</AppButton
        ></template
      >
    </AppNotice>
  </AsyncView>
</template>
