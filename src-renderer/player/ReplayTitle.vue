<script setup lang="ts">
import { lineUp } from '../../src-shared/replay/players.ts';
import { type ReplayHeader, testTitle } from '../../src-shared/replay/replay.ts';
import { escapeControls } from '../../src-shared/text.ts';

/** One line above a player. Two runs side by side name their programs themselves. */
defineProps<{ header: ReplayHeader; paired: boolean }>();
</script>

<template>
  <header class="row spread">
    <div class="row nowrap names">
      <slot name="before" />
      <h1 class="truncate">{{ escapeControls(header.problem.title) }}</h1>
      <p class="muted truncate">
        <template v-if="!paired"
          ><strong>{{ escapeControls(lineUp(header)) }}</strong> on</template
        >
        {{ escapeControls(testTitle(header.test)) }}
      </p>
    </div>
    <div class="row"><slot /></div>
  </header>
</template>

<style scoped>
.names {
  flex: 1 1 300px;
  gap: 10px;
}
h1 {
  flex-shrink: 0;
  max-width: 60%;
  font-size: 18px;
}
p {
  padding-top: 2px;
}
</style>
