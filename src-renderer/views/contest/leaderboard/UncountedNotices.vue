<script setup lang="ts">
import { computed } from 'vue';
import { counted } from '../../../../src-shared/format.ts';
import { phaseAt } from '../../../../src-shared/standings/clock.ts';
import { api } from '../../../api.ts';
import AppButton from '../../../components/AppButton.vue';
import AppNotice from '../../../components/AppNotice.vue';
import { useAction } from '../../../composables/async.ts';
import { useNow } from '../../../composables/now.ts';
import { useContest, useLive } from '../../../stores/contest.ts';
import { useHostChange } from '../changes.ts';
import { useRejudge } from '../judging/queue.ts';

const contest = useContest();
const now = useNow();
const uncounted = useLive(['setup', 'submissions'], (signal) =>
  api.contestChanges.uncounted({ file: contest.file }, { signal }),
);
const hasStarted = computed(() => phaseAt(contest.overview.settings.clock, now.value) !== 'before');

const makeChange = useHostChange();
const admit = useAction(() =>
  makeChange(
    { kind: 'admit' },
    { title: 'Count the early submissions?', text: 'They count as made at the first moment.', action: 'Count them' },
  ),
);
const rejudge = useRejudge();
</script>

<template>
  <AppNotice
    v-if="uncounted.data?.early"
    tone="warn"
    :title="`${counted(uncounted.data.early, 'submission')} came before the start.`"
  >
    What is early scores nothing{{ hasStarted ? '' : '. Once the contest has started, you can count it here' }}.
    <template v-if="hasStarted && !contest.overview.readOnly" #actions
      ><AppButton size="sm" :busy="admit.busy" @click="admit.run()">Count them…</AppButton></template
    >
  </AppNotice>
  <AppNotice
    v-if="uncounted.data?.cancelled"
    :title="`The judging of ${counted(uncounted.data.cancelled, 'submission')} was cancelled.`"
  >
    What is not judged scores nothing.
    <template v-if="!contest.overview.readOnly" #actions
      ><AppButton size="sm" :busy="rejudge.busy" @click="rejudge.run({ cancelled: true })"
        >Preview a rejudge</AppButton
      ></template
    >
  </AppNotice>
</template>
