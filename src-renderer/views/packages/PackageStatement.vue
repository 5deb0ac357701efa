<script setup lang="ts">
import { api } from '../../api.ts';
import AppCard from '../../components/AppCard.vue';
import AsyncView from '../../components/AsyncView.vue';
import StatementView from '../../components/StatementView.vue';
import { useAsync } from '../../composables/async.ts';

const { path } = defineProps<{ path: string }>();
const statement = useAsync((signal) => api.packages.statement({ path }, { signal }));
</script>

<template>
  <AppCard>
    <AsyncView v-slot="{ data }" :state="statement"><StatementView :statement="data" /></AsyncView>
  </AppCard>
</template>
