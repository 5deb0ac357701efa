<script setup lang="ts">
import { History, Scale } from '@lucide/vue';
import { useEventListener, useSessionStorage } from '@vueuse/core';
import { computed, watch } from 'vue';
import { useRouter } from 'vue-router';
import { findGame } from '../../../src-shared/games/index.ts';
import type { HistoryView } from '../../../src-shared/history/types.ts';
import { api } from '../../api.ts';
import AppButton from '../../components/AppButton.vue';
import AppCard from '../../components/AppCard.vue';
import AppNotice from '../../components/AppNotice.vue';
import AsyncView from '../../components/AsyncView.vue';
import EmptyState from '../../components/EmptyState.vue';
import FormField from '../../components/FormField.vue';
import PageHeader from '../../components/PageHeader.vue';
import SelectInput from '../../components/SelectInput.vue';
import SwitchInput from '../../components/SwitchInput.vue';
import { useAction, useAsync } from '../../composables/async.ts';
import { useCompare } from '../../stores/compare.ts';
import HistoryTable from './HistoryTable.vue';

const compare = useCompare();
const router = useRouter();
const plain = { by: '', on: 0, all: false, picked: [] as number[] };
const view = useSessionStorage('history', { place: '', ...plain });

const history = useAsync(async () => {
  const { place: chosen, by, on, all } = view.value;
  const places = await api.compare.history.places();
  const place = (places.find((each) => each.place === chosen) ?? places.at(0))?.place;
  if (place === undefined) return null;
  const wanted: HistoryView = place === chosen ? { by: by || undefined, on: on || undefined, all } : {};
  return { places, place, ...(await api.compare.history.rank({ problem: place, ...wanted })) };
});
const show = (place: string): void => void (view.value = { ...plain, place });
watch(
  () => history.data?.place,
  (place) => place && place !== view.value.place && show(place),
);
// A terminal beside the window may have judged meanwhile.
useEventListener('focus', history.reload);

const options = computed(() => {
  const { places = [], figures = [], versions = [] } = history.data ?? {};
  return {
    places: places.map(({ place }) => ({ value: place, label: findGame(place)?.title ?? place })),
    by: [{ value: '', label: 'Nothing' }, ...figures.map((name) => ({ value: name, label: name }))],
    on: [
      { value: 0, label: 'All that each played' },
      ...versions
        .toSorted((a, b) => b.id - a.id)
        .map(({ id, label }) => ({ value: id, label: `Those of ${id}, ${label}` })),
    ],
  };
});

function onRemoved(id: number): void {
  const { on, picked } = view.value;
  // The figure may have been that version's alone.
  Object.assign(view.value, { by: '', on: on === id ? 0 : on, picked: picked.filter((each) => each !== id) });
  void history.reload();
}

const opening = useAction(async () => {
  const [a, b] = view.value.picked.toSorted((one, other) => one - other);
  await compare.recall(view.value.place, await api.compare.history.compare({ a, b }));
  await router.push('/compare');
});
</script>

<template>
  <div class="page">
    <PageHeader
      title="History"
      subtitle="Every version that has played, against the best result on each test"
      :crumbs="[{ label: 'Compare', to: '/compare' }]"
    >
      <template #actions>
        <AppButton v-if="history.error" @click="show('')">Start over</AppButton>
        <template v-else-if="history.data">
          <span v-if="view.picked.length !== 2" class="muted">Tick two versions</span>
          <AppButton variant="primary" :icon="Scale" :disabled="view.picked.length !== 2" @click="opening.run()">
            Compare the two
          </AppButton>
        </template>
      </template>
    </PageHeader>
    <AsyncView :state="history" loading-label="Reading the history">
      <template #default="{ data }">
        <EmptyState v-if="!data" :icon="History" title="The history is empty">
          Each program that you compare here, or judge on the command line, is kept with its results and its source.
          Bots that play each other are not: a league ranks those.
        </EmptyState>
        <template v-else>
          <div class="columns choices">
            <FormField label="Problem">
              <SelectInput :options="options.places" :model-value="data.place" @update:model-value="show" />
            </FormField>
            <FormField label="Tests"><SelectInput v-model="view.on" :options="options.on" /></FormField>
            <FormField label="Split by"><SelectInput v-model="view.by" :options="options.by" /></FormField>
          </div>
          <AppNotice v-for="warning in data.warnings" :key="warning" tone="warn">{{ warning }}</AppNotice>
          <SwitchInput
            v-if="new Set(data.versions.map(({ rules }) => rules)).size > 1"
            v-model="view.all"
            label="Rank them together, although the rules changed"
          />
          <AppCard flush>
            <HistoryTable
              :key="data.place"
              v-model:picked="view.picked"
              :history="data"
              @noted="history.reload()"
              @removed="onRemoved"
            />
          </AppCard>
        </template>
      </template>
    </AsyncView>
  </div>
</template>

<style scoped>
.choices {
  --column: 200px;
}
</style>
