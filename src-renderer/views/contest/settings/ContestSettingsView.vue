<script setup lang="ts">
import { computed, ref } from 'vue';
import type { SettingsChange } from '../../../../src-shared/contract/contest-setup.ts';
import { formatBytes } from '../../../../src-shared/format.ts';
import type { Clock } from '../../../../src-shared/standings/clock.ts';
import { api } from '../../../api.ts';
import AppCard from '../../../components/AppCard.vue';
import CheckboxInput from '../../../components/CheckboxInput.vue';
import FormField from '../../../components/FormField.vue';
import NumberInput from '../../../components/NumberInput.vue';
import TextInput from '../../../components/TextInput.vue';
import { useAction } from '../../../composables/async.ts';
import { canJudge, useContest } from '../../../stores/contest.ts';
import { useHostChange } from '../changes.ts';
import { useClockChange } from '../clock.ts';
import ClockFields from '../setup/ClockFields.vue';
import LanguageFields from '../setup/LanguageFields.vue';
import ScoringFields from '../setup/ScoringFields.vue';
import { paceSetters } from '../setup/solvers.ts';
import BackupsCard from './BackupsCard.vue';
import SettingsCard from './SettingsCard.vue';

const contest = useContest();
const { file } = contest;
const settings = computed(() => contest.overview.settings);
const general = computed(() => {
  const { name, rule, counting, penaltyMinutes } = settings.value;
  return { name, rule, counting, penaltyMinutes };
});

const makeChange = useHostChange();
const update = (change: SettingsChange): Promise<boolean> =>
  makeChange({ kind: 'settings', ...change }, { title: 'Change the settings?', action: 'Change the settings' });

const changeClock = useClockChange();
const setClock = ({ clock }: { clock: Clock | null }): Promise<boolean> =>
  changeClock(clock ? { action: 'set', ...clock } : { action: 'remove' });

const teamOf = (solver: string): string | undefined =>
  contest.overview.teams.find((team) => team.solver && team.name === solver)?.id;
/** A box that was unticked in vain is made anew. */
const refusals = ref(0);
const toggleSolver = useAction(async (_, solver: string) => {
  const team = teamOf(solver);
  if (!team) await api.contestSetup.addSolver({ file, solver });
  else if (!(await makeChange({ kind: 'remove team', team }, { title: `Take ${solver} out?`, action: 'Take it out' })))
    refusals.value++;
});

// The size of the replays grows with every run, and the overview is otherwise fetched only when the set-up changes.
void useAction(async () => (contest.overview = await api.contest.overview({ file }))).run();
</script>

<template>
  <div class="page narrow">
    <SettingsCard v-slot="{ draft }" title="Name and ranking" :saved="general" :save="update">
      <FormField label="Name"><TextInput v-model="draft.name" maxlength="200" pattern=".*\S.*" required /></FormField>
      <ScoringFields :model-value="draft" />
    </SettingsCard>
    <SettingsCard v-slot="{ draft }" title="Clock" :saved="{ clock: settings.clock }" :save="setClock"
      ><ClockFields v-model="draft.clock"
    /></SettingsCard>
    <SettingsCard
      v-if="canJudge(contest)"
      v-slot="{ draft }"
      title="Languages"
      :saved="{ languages: settings.languages }"
      :save="update"
      ><LanguageFields v-model="draft.languages"
    /></SettingsCard>
    <AppCard
      v-if="contest.overview.problems.some(({ solvers }) => solvers.length > 0)"
      title="Pace-setters"
      subtitle="Bundled solvers stand on the leaderboard without a rank, as marks to beat."
    >
      <div class="columns">
        <CheckboxInput
          v-for="{ name, hint } in paceSetters"
          :key="name + refusals"
          :model-value="teamOf(name) !== undefined"
          :label="name"
          :hint
          :disabled="contest.overview.readOnly || toggleSolver.busy"
          @update:model-value="toggleSolver.run(name)"
        />
      </div>
    </AppCard>
    <SettingsCard
      v-if="canJudge(contest)"
      v-slot="{ draft }"
      title="Replays"
      :saved="{ replayBudgetMb: settings.replayBudgetMb }"
      :save="update"
    >
      <FormField
        label="Room for replays (MB)"
        :hint="`They now take ${formatBytes(contest.overview.replayBytes)}. When the room is used up, those of first failures and worst tests go last.`"
      >
        <NumberInput v-model="draft.replayBudgetMb" :min="0" :max="1_048_576" step="any" style="max-width: 160px" />
      </FormField>
    </SettingsCard>
    <BackupsCard :file can-back-up />
  </div>
</template>
