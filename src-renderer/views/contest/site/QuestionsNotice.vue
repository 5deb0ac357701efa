<script setup lang="ts">
import { computed } from 'vue';
import { counted } from '../../../../src-shared/format.ts';
import { api } from '../../../api.ts';
import AppButton from '../../../components/AppButton.vue';
import AppNotice from '../../../components/AppNotice.vue';
import { contestLink } from '../../../links.ts';
import { useContest, useLive } from '../../../stores/contest.ts';

const contest = useContest();
const { file } = contest;
const messages = useLive(['site'], (signal) => api.siteHost.messages({ file }, { signal }));
const waiting = computed(() => messages.data?.filter(({ answer }) => answer === null).length ?? 0);
</script>

<template>
  <AppNotice
    v-if="waiting > 0 && contest.serving && !$route.path.endsWith('/site')"
    :title="`${counted(waiting, 'question waits', 'questions wait')} for an answer.`"
  >
    <template #actions><AppButton size="sm" :to="contestLink(file, 'site')">Answer</AppButton></template>
  </AppNotice>
</template>
