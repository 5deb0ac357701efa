<script setup lang="ts">
import { Usb } from '@lucide/vue';
import { ref, watchEffect } from 'vue';
import type { SiteState } from '../../../../src-shared/contract/site-host.ts';
import { feedbackDanger, type SiteSettings } from '../../../../src-shared/contract/site-types.ts';
import { api, desktop } from '../../../api.ts';
import AppButton from '../../../components/AppButton.vue';
import AppCard from '../../../components/AppCard.vue';
import FormField from '../../../components/FormField.vue';
import type { Option } from '../../../components/option.ts';
import SelectInput from '../../../components/SelectInput.vue';
import SwitchInput from '../../../components/SwitchInput.vue';
import { useAction } from '../../../composables/async.ts';
import { confirm } from '../../../composables/confirm.ts';
import { announceSaved } from '../../../shell/saved.ts';
import { useContest } from '../../../stores/contest.ts';

const { site } = defineProps<{ site: SiteState }>();
const { file } = useContest();

const levels: Option<SiteSettings['feedback']>[] = [
  { value: 'result', label: 'Only the submission’s verdict and points' },
  { value: 'tests', label: 'Each test’s verdict, points and a hint' },
  { value: 'costs', label: 'Each test’s cost too' },
];
const configure = useAction(async (_, change: Partial<SiteSettings>) => {
  const text =
    'Programs are not isolated here, so a team can have its trial run print the secret tests and your files.';
  const question = { title: 'Allow trial runs?', text, action: 'Allow them', danger: true };
  if (!change.trials || site.isolated || (await confirm(question))) await api.siteHost.configure({ file, ...change });
});
// Its own value, so that it goes back when the host thinks again.
const level = ref(site.settings.feedback);
const setLevel = useAction(async (_, feedback: SiteSettings['feedback']) => {
  level.value = feedback;
  const text = feedbackDanger(site.settings.feedback, feedback);
  if (text && !(await confirm({ title: 'Tell teams more?', text, action: 'Tell them', danger: true }))) return;
  await api.siteHost.configure({ file, feedback });
});
watchEffect(() => setLevel.busy || (level.value = site.settings.feedback));
const saveKits = useAction(async () => {
  const [folder] = await desktop.openDialog({ title: 'Where to save the starter kits', kind: 'folder' });
  if (folder) announceSaved(await api.siteHost.saveKits({ file, folder }), 'the starter kits');
});
</script>

<template>
  <AppCard title="What contestants get">
    <SwitchInput
      label="Registration"
      hint="Anyone who reaches the site can add a team."
      :model-value="site.settings.registration"
      @update:model-value="configure.run({ registration: $event })"
    />
    <SwitchInput
      label="Trial runs"
      :hint="
        site.isolated
          ? 'Free runs on a sample or on a test of their own.'
          : 'Without isolation, a trial run can print the secret tests and your files.'
      "
      :model-value="site.settings.trials ?? site.isolated"
      @update:model-value="configure.run({ trials: $event })"
    />
    <FormField label="Feedback on secret tests" hint="Samples always come with full messages and replays.">
      <SelectInput :model-value="level" :options="levels" @update:model-value="setLevel.run($event)" />
    </FormField>
    <div class="row">
      <AppButton :icon="Usb" :busy="saveKits.busy" @click="saveKits.run()">Save the starter kits…</AppButton>
    </div>
  </AppCard>
</template>
