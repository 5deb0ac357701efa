<script setup lang="ts">
import { reactive, ref, useTemplateRef } from 'vue';
import { useRoute } from 'vue-router';
import { defaultSettings, type Settings } from '../../src-shared/contract/contest-types.ts';
import { UserError } from '../../src-shared/errors.ts';
import { findGame, games } from '../../src-shared/games/index.ts';
import { api, desktop } from '../api.ts';
import AppButton from '../components/AppButton.vue';
import AppCard from '../components/AppCard.vue';
import AppNotice from '../components/AppNotice.vue';
import CheckboxInput from '../components/CheckboxInput.vue';
import FormField from '../components/FormField.vue';
import PageHeader from '../components/PageHeader.vue';
import TextInput from '../components/TextInput.vue';
import { useAction } from '../composables/async.ts';
import { contestLink } from '../links.ts';
import { router } from '../router.ts';
import IsolationNotice from '../shell/IsolationNotice.vue';
import ClockFields from './contest/setup/ClockFields.vue';
import JudgingEstimate from './contest/setup/JudgingEstimate.vue';
import LanguageFields from './contest/setup/LanguageFields.vue';
import PackagePicker from './contest/setup/PackagePicker.vue';
import { draftOfGame, optionsOf, type ProblemDraft } from './contest/setup/problem-draft.ts';
import ProblemFields from './contest/setup/ProblemFields.vue';
import ScoringFields from './contest/setup/ScoringFields.vue';
import { paceSetters } from './contest/setup/solvers.ts';

const settings = ref<Settings>({ ...defaultSettings, name: '' });
// Whoever comes with a problem of their own did not come for the games.
const problems = reactive(
  games.map((game) => ({ chosen: !useRoute().query.package && !game.players, draft: draftOfGame(game) })),
);
const solvers = reactive<Record<string, boolean>>({});
// A contest that is made while a package is still being read would lack it.
const picker = useTemplateRef('picker');

function addPackage(draft: ProblemDraft): void {
  if (!problems.some((other) => other.draft.problem === draft.problem)) problems.push({ chosen: true, draft });
}

const create = useAction(
  async () => {
    const drafts = problems.filter(({ chosen }) => chosen).map(({ draft }) => draft);
    if (drafts.length === 0) throw new UserError('Choose at least one problem.');
    const bare = drafts.find(({ tests, testPaths }) => tests === 'files' && testPaths.length === 0);
    if (bare) throw new UserError(`Choose the test files of ${bare.title}, or let them be generated.`);

    const filters = [{ name: 'Tiltyard contests', extensions: ['tiltyard'] }];
    const file = await desktop.saveDialog({
      title: 'Where to keep the contest',
      name: `${settings.value.name}.tiltyard`,
      filters,
    });
    if (!file) return;
    const made = await api.contest.create({
      ...settings.value,
      file,
      problems: drafts.map((draft) => optionsOf(draft)),
      solvers: paceSetters.map(({ name }) => name).filter((name) => solvers[name]),
    });
    await router.push(contestLink(made.file));
  },
  { inline: true },
);
</script>

<template>
  <form class="page narrow" @submit.prevent="create.run()">
    <PageHeader title="New contest" subtitle="Only the name is needed. Everything can be changed later." />
    <IsolationNotice />
    <AppCard title="1. Name and ranking">
      <FormField label="Name"
        ><TextInput
          v-model="settings.name"
          placeholder="Spring tournament"
          maxlength="200"
          pattern=".*\S.*"
          required
          autofocus
      /></FormField>
      <ScoringFields :model-value="settings" />
    </AppCard>
    <AppCard title="2. Problems" subtitle="Generated tests are secret, and belong to this contest alone." flush>
      <template #actions><PackagePicker ref="picker" label="Add your own" @pick="addPackage" /></template>
      <div
        v-for="entry in problems"
        :key="entry.draft.problem"
        class="stack problem"
        role="group"
        :aria-label="entry.draft.title"
      >
        <CheckboxInput
          v-model="entry.chosen"
          class="title"
          :label="entry.draft.title"
          :hint="findGame(entry.draft.problem)?.summary ?? entry.draft.problem"
        />
        <div v-if="entry.chosen" class="stack options">
          <ProblemFields v-model="entry.draft" />
          <JudgingEstimate :problem="optionsOf(entry.draft)" />
        </div>
      </div>
    </AppCard>
    <AppCard title="3. Clock"><ClockFields v-model="settings.clock" /></AppCard>
    <AppCard title="4. Languages" subtitle="Each is tried on this computer now, while there is time to install it."
      ><LanguageFields v-model="settings.languages"
    /></AppCard>
    <AppCard
      title="5. Pace-setters"
      subtitle="Bundled solvers stand on the leaderboard without a rank, as marks to beat."
    >
      <div class="columns">
        <CheckboxInput
          v-for="{ name, hint } in paceSetters"
          :key="name"
          :model-value="solvers[name] ?? false"
          :label="name"
          :hint
          @update:model-value="solvers[name] = $event"
        />
      </div>
    </AppCard>
    <div class="stack finish">
      <AppNotice v-if="create.error" tone="bad">{{ create.error }}</AppNotice>
      <div class="row">
        <span class="muted grow">The whole contest is one file. You choose its place next.</span>
        <AppButton to="/">Cancel</AppButton>
        <AppButton type="submit" variant="primary" :busy="create.busy" :disabled="picker?.pick.busy"
          >Create the contest…</AppButton
        >
      </div>
    </div>
  </form>
</template>

<style scoped>
.page {
  padding-bottom: 0;
}
.problem {
  padding: 14px 16px;
}
.problem + .problem {
  border-top: 1px solid var(--border);
}
.title {
  font-weight: 570;
}
.title :deep(small) {
  font-weight: 400;
}
.options {
  gap: 8px;
  padding-left: 24px;
}
.finish {
  position: sticky;
  bottom: 0;
  margin-inline: -8px;
  padding: 12px 8px;
  background: var(--bg);
  border-top: 1px solid var(--border);
}
</style>
