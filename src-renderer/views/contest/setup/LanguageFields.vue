<script setup lang="ts">
import { RotateCw } from '@lucide/vue';
import { computed } from 'vue';
import { api } from '../../../api.ts';
import AppBadge from '../../../components/AppBadge.vue';
import AppButton from '../../../components/AppButton.vue';
import AppNotice from '../../../components/AppNotice.vue';
import AsyncView from '../../../components/AsyncView.vue';
import CheckboxInput from '../../../components/CheckboxInput.vue';
import { useAsync } from '../../../composables/async.ts';

/** Null allows every language. */
const allowed = defineModel<string[] | null>({ required: true });
const checks = useAsync((signal) => api.doctor.languages(undefined, { signal }));

const allIds = computed(() => checks.data?.map(({ id }) => id) ?? []);
const isAllowed = (id: string): boolean => allowed.value?.includes(id) ?? true;
const broken = computed(() => checks.data?.filter(({ id, works }) => isAllowed(id) && !works) ?? []);

function allow(id: string, yes: boolean): void {
  const ids = allIds.value.filter((other) => (other === id ? yes : isAllowed(other)));
  allowed.value = ids.length === allIds.value.length ? null : ids;
}
</script>

<template>
  <AsyncView v-slot="{ data }" :state="checks" loading-label="Trying each language on this computer…">
    <div class="columns" style="--column: 210px; row-gap: 8px">
      <div v-for="{ id, name, works, status, detail } in data" :key="id" class="row nowrap">
        <CheckboxInput
          :model-value="isAllowed(id)"
          :label="name"
          :disabled="allowed?.length === 1 && isAllowed(id)"
          @update:model-value="allow(id, $event)"
        />
        <AppBadge :tone="works ? 'good' : isAllowed(id) ? 'warn' : 'neutral'" :title="detail">{{
          works ? 'Works' : status === 'absent' ? 'Not installed' : 'Fails'
        }}</AppBadge>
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
