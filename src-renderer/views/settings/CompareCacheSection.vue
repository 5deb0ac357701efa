<script setup lang="ts">
import { counted, formatBytes } from '../../../src-shared/format.ts';
import { api } from '../../api.ts';
import AppButton from '../../components/AppButton.vue';
import AppCard from '../../components/AppCard.vue';
import AsyncView from '../../components/AsyncView.vue';
import SelectInput from '../../components/SelectInput.vue';
import { useAction, useAsync } from '../../composables/async.ts';

const usage = useAsync(() => api.compare.cache.usage());
const changing = useAction((_, change: () => Promise<unknown>) => change().then(usage.reload));

const limits = (current: number): { value: number; label: string }[] =>
  [...new Set([128, 512, 2048, 8192, current])]
    .sort((a, b) => a - b)
    .map((value) => ({ value, label: `Up to ${formatBytes(value * 1024 * 1024)}` }));
</script>

<template>
  <AppCard title="Cache of comparisons">
    <AsyncView :state="usage">
      <template #default="{ data }">
        <div class="row spread">
          <span class="muted">It holds {{ counted(data.runs, 'run') }}, in {{ formatBytes(data.bytes) }}.</span>
          <div class="row nowrap">
            <SelectInput
              aria-label="Size of the cache"
              :options="limits(data.limitMb)"
              :model-value="data.limitMb"
              @update:model-value="(limitMb) => changing.run(() => api.compare.cache.setLimit({ limitMb }))"
            />
            <AppButton
              :busy="changing.busy"
              :disabled="data.runs === 0"
              @click="changing.run(() => api.compare.cache.clear())"
            >
              Empty it
            </AppButton>
          </div>
        </div>
      </template>
    </AsyncView>
  </AppCard>
</template>
