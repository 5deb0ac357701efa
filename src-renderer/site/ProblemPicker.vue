<script setup lang="ts">
import type { PublicProblem } from '../../src-shared/contract/site-types.ts';

defineProps<{ problems: PublicProblem[]; current: string }>();
</script>

<template>
  <nav v-if="problems.length > 1" class="tabs" aria-label="Problems">
    <RouterLink
      v-for="{ id, title } in problems"
      :key="id"
      class="tab"
      :to="`/problems/${encodeURIComponent(id)}`"
      :aria-current="id === current ? 'page' : undefined"
      >{{ title }}</RouterLink
    >
  </nav>
</template>
