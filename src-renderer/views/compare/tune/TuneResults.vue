<script setup lang="ts">
import { ClipboardCopy, Equal, Hourglass, Scale, TrendingDown, Trophy } from '@lucide/vue';
import { join } from 'shlex';
import { computed } from 'vue';
import { useRouter } from 'vue-router';
import type { TuneRequest } from '../../../../src-shared/contract/tune.ts';
import { settingsText } from '../../../../src-shared/tune/knobs.ts';
import { leaderTable, type TuneReport, verdictOf } from '../../../../src-shared/tune/report.ts';
import { type Launch, optionsText } from '../../../../src-shared/tune/template.ts';
import { desktop } from '../../../api.ts';
import AppButton from '../../../components/AppButton.vue';
import AppCard from '../../../components/AppCard.vue';
import { toast } from '../../../composables/toast.ts';
import { useCompare } from '../../../stores/compare.ts';
import type { ProgramField } from '../form.ts';
import TextTableView from '../TextTableView.vue';
import VerdictPanel from '../VerdictPanel.vue';
import { fillCompareForm } from './form.ts';
import KnobEffect from './KnobEffect.vue';

const props = defineProps<{ report: TuneReport; request: TuneRequest }>();
const [compare, router] = [useCompare(), useRouter()];

const looks = {
  gain: { tone: 'good', icon: Trophy },
  loss: { tone: 'bad', icon: TrendingDown },
  unclear: { tone: 'neutral', icon: Equal },
  open: { tone: 'neutral', icon: Hourglass },
};
const look = computed(
  () => looks[props.report.confirmation?.result ?? (props.report.stage === 'done' ? 'unclear' : 'open')],
);
const verdict = computed(() => verdictOf(props.report));
const copies = computed(() => {
  const { best, tuned } = props.report;
  return best && tuned ? { settings: settingsText(best), options: optionsText(tuned) } : {};
});
const range = computed((): [number, number] => {
  const ends = props.report.effects.flatMap(({ curve }) => curve.flatMap(({ low, high }) => [low, high]));
  const [low, high] = [Math.min(...ends), Math.max(...ends)];
  const margin = Math.max(0.005, 0.06 * (high - low));
  return [low - margin, high + margin];
});
const subtitle = computed(
  () =>
    `The estimated change of the ${props.report.measure} when one knob is turned from the best settings, with its 95% band. ` +
    `${props.report.objective === 'max' ? 'Higher' : 'Lower'} is better.`,
);

async function copy(text: string): Promise<void> {
  await desktop.copyText({ text });
  toast.success('Copied.');
}

function compareThem(): void {
  const { report, request } = props;
  const field = (name: string, { args, flags, env }: Launch): ProgramField => ({
    program: request.program,
    name,
    args: join(args),
    flags: join(flags),
    env: join(Object.entries(env).map((pair) => pair.join('='))),
  });
  fillCompareForm(compare.form, request);
  if (report.tuned) compare.form.programs = [field('untuned', report.untuned), field('tuned', report.tuned)];
  void router.push('/compare');
}
</script>

<template>
  <VerdictPanel v-bind="look" :title="verdict.headline">
    <p :role="report.stage === 'done' ? 'status' : undefined">{{ verdict.sentence }}</p>
  </VerdictPanel>
  <AppCard
    title="The best settings"
    :subtitle="`Untuned, the program has ${optionsText(report.untuned) || 'no options'}.`"
  >
    <template #actions><AppButton size="sm" :icon="Scale" @click="compareThem">Open in Compare</AppButton></template>
    <div v-for="(text, kind) in copies" :key="kind" class="row nowrap">
      <code class="grow mono copy">{{ text }}</code>
      <AppButton size="sm" :icon="ClipboardCopy" @click="copy(text ?? '')">Copy {{ kind }}</AppButton>
    </div>
  </AppCard>
  <div>
    <h2>Each knob’s effect</h2>
    <p class="muted small">{{ subtitle }}</p>
  </div>
  <div class="columns effects">
    <KnobEffect
      v-for="effect in report.effects"
      :key="effect.knob"
      :effect
      :range
      :best="report.best?.[effect.knob] ?? ''"
    />
  </div>
  <AppCard title="The leading candidates" subtitle="Each estimate also rests on the candidates around it." flush>
    <TextTableView label="The leading candidates" :table="leaderTable(report)" />
  </AppCard>
</template>

<style scoped>
.effects {
  --column: 260px;
}
.copy {
  overflow-wrap: anywhere;
  user-select: all;
}
</style>
