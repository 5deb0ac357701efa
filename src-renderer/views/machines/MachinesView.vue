<script setup lang="ts">
import { Server } from '@lucide/vue';
import { computed } from 'vue';
import { api } from '../../api.ts';
import AppCard from '../../components/AppCard.vue';
import AppNotice from '../../components/AppNotice.vue';
import AsyncView from '../../components/AsyncView.vue';
import EmptyState from '../../components/EmptyState.vue';
import PageHeader from '../../components/PageHeader.vue';
import { useStream } from '../../composables/async.ts';
import MachineTable from './MachineTable.vue';
import RedisCard from './RedisCard.vue';

const status = useStream((signal) => api.machines.watch(undefined, { signal }));
const command = computed(
  () => `tiltyard worker --redis ${(status.data?.address || 'redis://HOST:6379').replace('//', '//:PASSWORD@')}`,
);
</script>

<template>
  <div class="page">
    <PageHeader title="Machines" subtitle="Borrow other computers when this one is not enough" />
    <AsyncView :state="status">
      <template #default="{ data }">
        <RedisCard :status="data" @changed="status.reload()" />
        <AppNotice
          v-for="warning in data.warnings"
          :key="warning"
          :tone="data.state === 'unreachable' ? 'bad' : 'warn'"
          >{{ warning }}</AppNotice
        >
        <AppCard v-if="data.workers.length > 0" title="Workers" flush>
          <MachineTable :machines="data.here ? [data.here, ...data.workers] : data.workers" :here="data.here?.id" />
        </AppCard>
        <AppCard v-else>
          <EmptyState
            :icon="Server"
            :title="data.state === 'online' ? 'No worker has joined yet' : 'This machine judges alone'"
          >
            {{
              data.state === 'online'
                ? 'Until one does, this machine judges.'
                : 'To share the work, connect to a Redis or Valkey server.'
            }}
            On each other machine, run:
            <template #actions
              ><code class="output">{{ command }}</code></template
            >
          </EmptyState>
        </AppCard>
      </template>
    </AsyncView>
  </div>
</template>
