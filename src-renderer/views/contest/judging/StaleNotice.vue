<script setup lang="ts">
import { computed } from 'vue';
import { counted } from '../../../../src-shared/format.ts';
import { api } from '../../../api.ts';
import AppButton from '../../../components/AppButton.vue';
import AppNotice from '../../../components/AppNotice.vue';
import { useContest, useLive } from '../../../stores/contest.ts';
import { useRejudge } from './queue.ts';

const contest = useContest();
const rejudge = useRejudge();
const list = useLive(['setup', 'rejudges'], () =>
  api.contest.submissions({ file: contest.file, only: 'stale', limit: 1 }),
);
const stale = computed(() => list.data?.total ?? 0);
</script>

<template>
  <AppNotice v-if="stale > 0" tone="warn" :title="`${counted(stale, 'result is', 'results are')} stale.`">
    The tests or limits have changed since the judging.
    <template #actions
      ><AppButton
        size="sm"
        :busy="rejudge.busy"
        :disabled="contest.overview.readOnly"
        @click="rejudge.run({ stale: true })"
        >Preview a rejudge</AppButton
      ></template
    >
  </AppNotice>
</template>
