<script setup lang="ts">
import { Play, RotateCcw, SlidersHorizontal } from '@lucide/vue';
import { storeToRefs } from 'pinia';
import { effortSentence } from '../../../../src-shared/tune/report.ts';
import AppButton from '../../../components/AppButton.vue';
import AppNotice from '../../../components/AppNotice.vue';
import EmptyState from '../../../components/EmptyState.vue';
import LoadingState from '../../../components/LoadingState.vue';
import PageHeader from '../../../components/PageHeader.vue';
import ProgressBar from '../../../components/ProgressBar.vue';
import { confirm } from '../../../composables/confirm.ts';
import { fileName } from '../../../links.ts';
import { useTune } from '../../../stores/tune.ts';
import KeptTunings from './KeptTunings.vue';
import TuneResults from './TuneResults.vue';
import TuneSetup from './TuneSetup.vue';

const tune = useTune();
const { playing } = tune;
const { report, asked, edited } = storeToRefs(tune);

async function startOver(): Promise<void> {
  const text = 'The runs so far are forgotten. Only a program that is itself random will play differently.';
  if (await confirm({ title: 'Start this tuning over?', text, action: 'Start over' })) await tune.again(true);
}
</script>

<template>
  <div class="page fill">
    <PageHeader title="Tune" subtitle="Which settings play best?" :crumbs="[{ label: 'Compare', to: '/compare' }]" />
    <div class="sides" style="--form-width: 340px">
      <TuneSetup />
      <div class="results">
        <AppNotice v-if="playing.error" tone="bad" title="The tuning could not be played.">{{
          playing.error
        }}</AppNotice>
        <template v-if="report && asked">
          <h2>{{ fileName(report.program) }} on {{ report.problem }}</h2>
          <AppNotice v-if="edited">The form has changed since. These results are of what it said before.</AppNotice>
          <ProgressBar
            v-if="playing.busy"
            :label="report.stage === 'search' ? 'Searching' : 'Confirming the best settings on fresh tests'"
            :done="report.runs"
            :total="report.budget"
            @cancel="playing.cancel()"
          />
          <div v-else class="row nowrap">
            <p class="muted grow">{{ effortSentence(report) }}</p>
            <AppButton
              v-if="report.stage !== 'done'"
              size="sm"
              variant="primary"
              :icon="Play"
              @click="tune.again(false)"
            >
              Resume
            </AppButton>
            <AppButton size="sm" :icon="RotateCcw" @click="startOver">Start over</AppButton>
          </div>
          <AppNotice v-if="report.warnings.length > 0 || !report.isolated" tone="warn">
            <div class="stack tight">
              <p v-for="warning in report.warnings" :key="warning">{{ warning }}</p>
              <p v-if="!report.isolated">These runs were not isolated.</p>
            </div>
          </AppNotice>
          <TuneResults v-if="report.best" :report :request="asked" />
        </template>
        <LoadingState v-else-if="playing.busy" label="Loading the program" />
        <EmptyState v-else-if="!playing.error" :icon="SlidersHorizontal" title="Let the runs choose your constants">
          Name the knobs of your program, and the values that they may take. The search tries settings against each
          other, and its winner then has to beat the untuned program on tests that it has never seen.
        </EmptyState>
        <KeptTunings v-if="!playing.busy" />
      </div>
    </div>
  </div>
</template>

<style scoped src="../sides.css" />
