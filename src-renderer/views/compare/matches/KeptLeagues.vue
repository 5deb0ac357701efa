<script setup lang="ts">
import { botsInBrief } from '../../../../src-shared/league/report.ts';
import { api } from '../../../api.ts';
import { fileName } from '../../../links.ts';
import { useLeague } from '../../../stores/league.ts';
import KeptWork from '../KeptWork.vue';

const league = useLeague();
</script>

<template>
  <KeptWork
    v-slot="{ request }"
    :kept="league.kept"
    noun="league"
    :titles="['Bots']"
    unit="game"
    :progress-of="({ id, games, target }) => ({ key: id, done: games, total: target, finished: games >= target })"
    :remove="({ id }) => api.league.remove({ league: id })"
    @open="({ request }) => league.open(request)"
  >
    <th scope="row">
      {{ botsInBrief(request) }} <span class="muted">in {{ fileName(request.problem) }}</span>
    </th>
  </KeptWork>
</template>
