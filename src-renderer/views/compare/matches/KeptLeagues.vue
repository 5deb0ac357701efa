<script setup lang="ts">
import type { LeagueRequest } from '../../../../src-shared/contract/league.ts';
import { api } from '../../../api.ts';
import { fileName } from '../../../links.ts';
import { useLeague } from '../../../stores/league.ts';
import KeptWork from '../KeptWork.vue';

const league = useLeague();

function botsOf({ programs }: LeagueRequest): string {
  const named = programs.slice(0, 4).map(({ name, program }) => name || fileName(program));
  return `${named.join(', ')}${programs.length > 4 ? ` and ${programs.length - 4} more` : ''}`;
}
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
      {{ botsOf(request) }} <span class="muted">in {{ fileName(request.problem) }}</span>
    </th>
  </KeptWork>
</template>
