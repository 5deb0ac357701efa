<script setup lang="ts">
import AppCard from '../../components/AppCard.vue';
import AsyncView from '../../components/AsyncView.vue';
import { useLanguages } from './draft.ts';

const offer = useLanguages();
</script>

<template>
  <AppCard title="Compilers" subtitle="How the judge builds and starts your program" flush>
    <AsyncView v-slot="{ data }" :state="offer">
      <details v-for="{ id, name, version, compile, run } in data.languages" :key="id">
        <summary>
          <strong>{{ name }}</strong> <span class="muted small">{{ version }}</span>
        </summary>
        <pre class="output">{{ [compile, run].filter(Boolean).join('\n') }}</pre>
      </details>
      <p v-if="data.binariesFor" class="muted small">An executable has to be built for {{ data.binariesFor }}.</p>
    </AsyncView>
  </AppCard>
</template>

<style scoped>
summary,
p {
  padding: 9px 16px;
}
summary {
  overflow: hidden;
  white-space: nowrap;
  text-overflow: ellipsis;
  outline-offset: -2px;
  cursor: pointer;
}
summary span {
  margin-left: 4px;
}
details:not(:last-child) {
  border-bottom: 1px solid var(--border);
}
pre {
  margin: 0 16px 12px;
}
</style>
