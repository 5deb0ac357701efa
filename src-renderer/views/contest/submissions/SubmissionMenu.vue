<script setup lang="ts">
import { Ban, Eye, EyeOff, Gavel, RefreshCw, Scale, Undo2 } from '@lucide/vue';
import { computed, ref } from 'vue';
import type { SubmissionDetail } from '../../../../src-shared/contract/contest-types.ts';
import { api } from '../../../api.ts';
import AppMenu from '../../../components/AppMenu.vue';
import type { MenuItem } from '../../../components/option.ts';
import { useAction } from '../../../composables/async.ts';
import { canJudge, useContest } from '../../../stores/contest.ts';
import { useRejudge } from '../judging/queue.ts';
import RulingDialog, { type Ruling } from './RulingDialog.vue';

const { submission } = defineProps<{ submission: SubmissionDetail }>();
const contest = useContest();
const ruling = ref<Ruling>();
const rejudge = useRejudge();
const cancel = useAction(() => api.contestJudging.cancel({ file: contest.file, submission: submission.id }));

const judging = computed((): MenuItem =>
  ['waiting', 'judging'].includes(submission.state)
    ? { label: 'Cancel its judging', icon: Ban, run: cancel.run }
    : { label: 'Rejudge', icon: RefreshCw, run: () => rejudge.run({ submission: submission.id }) },
);
const items = computed((): MenuItem[] => [
  ...(canJudge(contest, submission.problem) ? [judging.value] : []),
  { label: 'Override the result…', icon: Gavel, run: () => (ruling.value = 'override') },
  ...(submission.override ? [{ label: 'Lift the override…', icon: Undo2, run: () => (ruling.value = 'lift') }] : []),
  submission.ignored
    ? { label: 'Count it again…', icon: Eye, run: () => (ruling.value = 'count') }
    : { label: 'Ignore it…', icon: EyeOff, run: () => (ruling.value = 'ignore') },
]);
</script>

<template>
  <AppMenu v-if="!contest.overview.readOnly" label="Jury" :icon="Scale" :items />
  <RulingDialog v-if="ruling" :ruling :submission @close="ruling = undefined" />
</template>
