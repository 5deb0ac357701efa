<script setup lang="ts">
import { ref } from 'vue';
import { api } from '../../api.ts';
import AppBadge from '../../components/AppBadge.vue';
import AsyncView from '../../components/AsyncView.vue';
import PageStepper from '../../components/PageStepper.vue';
import { formatMoment } from '../../moments.ts';
import { useContest, useLive } from '../../stores/contest.ts';

const { file } = useContest();
const limit = 200;
const offset = ref(0);
const log = useLive(['audit'], (signal) => api.contestJudging.audit({ file, offset: offset.value, limit }, { signal }));
</script>

<template>
  <div class="page fill">
    <div class="row spread">
      <p class="muted">All that was done to this contest, newest first.</p>
      <PageStepper v-model="offset" :total="log.data?.total ?? 0" :limit />
    </div>
    <AsyncView v-slot="{ data }" :state="log">
      <div :key="offset" class="panel scrolls" tabindex="0" role="region" aria-label="Log">
        <table class="table">
          <thead>
            <tr>
              <th>When</th>
              <th>Kind</th>
              <th>What</th>
            </tr>
          </thead>
          <tbody>
            <tr v-for="{ id, at, action, text } in data.rows" :key="id">
              <td class="muted when">{{ formatMoment(at) }}</td>
              <td>
                <AppBadge>{{ action }}</AppBadge>
              </td>
              <td class="what">{{ text }}</td>
            </tr>
          </tbody>
        </table>
      </div>
    </AsyncView>
  </div>
</template>

<style scoped>
.when {
  font-variant-numeric: tabular-nums;
  white-space: nowrap;
}
.what {
  width: 100%;
  overflow-wrap: anywhere;
}
</style>
