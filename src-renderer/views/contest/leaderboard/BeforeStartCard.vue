<script setup lang="ts">
import { Circle, CircleCheck } from '@lucide/vue';
import { computed } from 'vue';
import { stepsBeforeStart } from '../../../../src-shared/before-start.ts';
import { api } from '../../../api.ts';
import { useNow } from '../../../composables/now.ts';
import { contestLink } from '../../../links.ts';
import { useContest, useLive } from '../../../stores/contest.ts';

const contest = useContest();
// The overview is fetched again only when the set-up changes, so its own count may be old.
const list = useLive(['submissions'], (signal) =>
  api.contest.submissions({ file: contest.file, limit: 1 }, { signal }),
);
const now = useNow();
const steps = computed(() =>
  stepsBeforeStart(
    { ...contest.overview, submissions: list.data?.total ?? contest.overview.submissions },
    contest.serving,
    now.value,
  ),
);
</script>

<template>
  <section v-if="steps.length > 0" class="panel steps" aria-label="Before the start">
    <h2>Before the start</h2>
    <ol>
      <li v-for="{ title, note, done, tab } in steps" :key="title" :class="{ done }">
        <component :is="done ? CircleCheck : Circle" :size="16" role="img" :aria-label="done ? 'Done' : 'To do'" />
        <div>
          <RouterLink v-if="tab" :to="contestLink(contest.file, tab)">{{ title }}</RouterLink>
          <span v-else>{{ title }}</span>
          <p class="muted small">{{ note }}</p>
        </div>
      </li>
    </ol>
  </section>
</template>

<style scoped>
.steps {
  flex: none;
  padding: 12px 16px;
}
ol {
  display: grid;
  grid-template-columns: repeat(auto-fit, minmax(180px, 1fr));
  gap: 8px 16px;
  margin: 8px 0 0;
  padding: 0;
}
li {
  display: flex;
  gap: 8px;
}
svg {
  flex: none;
  margin-top: 2px;
}
.done svg {
  color: var(--good);
}
</style>
