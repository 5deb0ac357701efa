<script setup lang="ts">
import { AlarmClockCheck, ArrowRightLeft, Ban, Eye, EyeOff, Gavel, RefreshCw, Scale, Undo2 } from '@lucide/vue';
import { computed, ref } from 'vue';
import type { SubmissionDetail } from '../../../../src-shared/contract/contest-types.ts';
import AppMenu from '../../../components/AppMenu.vue';
import type { MenuItem } from '../../../components/option.ts';
import { useAction } from '../../../composables/async.ts';
import { canJudge, useContest } from '../../../stores/contest.ts';
import { useHostChange } from '../changes.ts';
import { useCancelOne, useRejudge } from '../judging/queue.ts';
import MoveDialog from './MoveDialog.vue';
import RulingDialog, { type Ruling } from './RulingDialog.vue';

const { submission } = defineProps<{ submission: SubmissionDetail }>();
const contest = useContest();
const ruling = ref<Ruling>();
const rejudge = useRejudge();
const moves = ref(false);
const makeChange = useHostChange();
const cancel = useCancelOne();
const admit = useAction(() =>
  makeChange(
    { kind: 'admit', submission: submission.id },
    {
      title: 'Count this submission?',
      text: `It counts as made at the contest's ${submission.time < 0 ? 'first' : 'last'} moment.`,
      action: 'Count it',
    },
  ),
);

const judging = computed((): MenuItem =>
  ['waiting', 'judging'].includes(submission.state)
    ? { label: 'Cancel its judging', icon: Ban, run: () => cancel.run(submission.id) }
    : { label: 'Rejudge', icon: RefreshCw, run: () => rejudge.run({ submission: submission.id }) },
);
const items = computed((): MenuItem[] => [
  ...(canJudge(contest, submission.problem) ? [judging.value] : []),
  { label: 'Override the result…', icon: Gavel, run: () => (ruling.value = 'override') },
  ...(submission.override ? [{ label: 'Lift the override…', icon: Undo2, run: () => (ruling.value = 'lift') }] : []),
  submission.ignored
    ? { label: 'Count it again…', icon: Eye, run: () => (ruling.value = 'count') }
    : { label: 'Ignore it…', icon: EyeOff, run: () => (ruling.value = 'ignore') },
  ...(submission.counts || submission.ignored
    ? []
    : [{ label: 'Count it as in time…', icon: AlarmClockCheck, run: admit.run }]),
  { label: 'Move it…', icon: ArrowRightLeft, run: () => (moves.value = true) },
]);
</script>

<template>
  <AppMenu v-if="!contest.overview.readOnly" label="Jury" :icon="Scale" :items />
  <RulingDialog v-if="ruling" :ruling :submission @close="ruling = undefined" />
  <MoveDialog v-if="moves" :submission @close="moves = false" />
</template>
