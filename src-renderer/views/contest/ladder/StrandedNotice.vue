<script setup lang="ts">
import { computed } from 'vue';
import { paceSetterAmong, strandedWords } from '../../../../src-shared/contract/contest-ladder.ts';
import { api } from '../../../api.ts';
import AppButton from '../../../components/AppButton.vue';
import AppNotice from '../../../components/AppNotice.vue';
import { useAction } from '../../../composables/async.ts';
import { useContest } from '../../../stores/contest.ts';

const contest = useContest();
const problem = computed(() => contest.overview.problems.find(({ id }) => id === contest.queue.games?.stranded));
const solver = computed(() => paceSetterAmong(problem.value?.solvers ?? []));
const add = useAction((_, name: string) => api.contestSetup.addSolver({ file: contest.file, solver: name }));
</script>

<template>
  <AppNotice v-if="problem" tone="warn">
    {{ strandedWords(problem.title) }}
    <template v-if="solver && !contest.overview.readOnly" #actions
      ><AppButton size="sm" :busy="add.busy" @click="add.run(solver)"
        >Add {{ solver }} as a pace-setter</AppButton
      ></template
    >
  </AppNotice>
</template>
