<script setup lang="ts">
import type { StaticSite } from '../../../src-shared/static-site.ts';
import ProblemPicker from '../../site/ProblemPicker.vue';
import StatementPanel from '../../site/StatementPanel.vue';

const { site, id } = defineProps<{ site: StaticSite; id?: string }>();
const problems = site.lobby.problems.filter((problem) => Object.hasOwn(site.statements, problem.id));
const problem = problems.find((other) => other.id === id) ?? problems.at(0);
</script>

<template>
  <div v-if="problem" class="page narrow">
    <ProblemPicker :problems :current="problem.id" />
    <StatementPanel :problem :statement="site.statements[problem.id]" />
  </div>
</template>
