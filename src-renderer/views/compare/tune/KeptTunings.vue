<script setup lang="ts">
import { api } from '../../../api.ts';
import { fileName } from '../../../links.ts';
import { useTune } from '../../../stores/tune.ts';
import KeptWork from '../KeptWork.vue';

const tune = useTune();
</script>

<template>
  <KeptWork
    v-slot="{ request }"
    :kept="tune.kept"
    noun="tuning"
    :titles="['Program', 'Knobs']"
    unit="run"
    :progress-of="({ key, runs, request, finished }) => ({ key, done: runs, total: request.budget, finished })"
    :remove="({ key }) => api.tune.remove({ key })"
    @open="({ request }) => tune.open(request)"
  >
    <th scope="row" :title="request.program">
      {{ fileName(request.program) }} <span class="muted">on {{ fileName(request.problem) }}</span>
    </th>
    <td>{{ request.knobs.join(' ') }}</td>
  </KeptWork>
</template>
