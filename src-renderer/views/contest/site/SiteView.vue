<script setup lang="ts">
import { useIntervalFn } from '@vueuse/core';
import { api } from '../../../api.ts';
import AsyncView from '../../../components/AsyncView.vue';
import { useContest, useLive } from '../../../stores/contest.ts';
import AfterwardsCard from './AfterwardsCard.vue';
import CodesCard from './CodesCard.vue';
import DoorCard from './DoorCard.vue';
import MessagesPanel from './MessagesPanel.vue';
import RulesCard from './RulesCard.vue';

const { file } = useContest();
const site = useLive(['setup', 'site', 'visitors'], (signal) => api.siteHost.state({ file }, { signal }));
// Nothing announces that this machine has joined a network, or that the clock has run out.
useIntervalFn(() => site.loading || site.error || site.reload(), 3000);
</script>

<template>
  <div class="page">
    <AsyncView v-slot="{ data }" :state="site">
      <div class="columns" style="--column: 420px">
        <div class="stack">
          <DoorCard :site="data" />
          <CodesCard :site="data" />
          <RulesCard :site="data" />
        </div>
        <div class="stack">
          <AfterwardsCard :site="data" />
          <MessagesPanel />
        </div>
      </div>
    </AsyncView>
  </div>
</template>
