<script setup lang="ts">
import { FileCode, X } from '@lucide/vue';
import { ref, watch } from 'vue';
import { momentOf, phaseAt } from '../../../src-shared/standings/clock.ts';
import { api, desktop, pathsOf } from '../../api.ts';
import AppButton from '../../components/AppButton.vue';
import AppDialog from '../../components/AppDialog.vue';
import AppNotice from '../../components/AppNotice.vue';
import CheckboxInput from '../../components/CheckboxInput.vue';
import DialogActions from '../../components/DialogActions.vue';
import DropZone from '../../components/DropZone.vue';
import IconButton from '../../components/IconButton.vue';
import { useAction } from '../../composables/async.ts';
import { toast } from '../../composables/toast.ts';
import { contestLink, fileName } from '../../links.ts';
import { router } from '../../router.ts';
import { useContest } from '../../stores/contest.ts';
import { guessProblem } from './add-program.ts';
import ProblemSelect from './ProblemSelect.vue';
import TeamChoice from './TeamChoice.vue';

const { given } = defineProps<{ given: string[] }>();
const emit = defineEmits<{ close: [] }>();
const contest = useContest();
const { file } = contest;
const { clock } = contest.overview.settings;
const phase = phaseAt(clock, Date.now());

const team = ref('');
const inTime = ref(false);
const programs = ref<{ path: string; problem: string }[]>([]);

function take(paths: string[]): void {
  const fresh = paths.filter((path) => !programs.value.some((program) => program.path === path));
  programs.value.push(...fresh.map((path) => ({ path, problem: guessProblem(path, contest.overview.problems) ?? '' })));
}
watch(() => given, take, { immediate: true });

const browse = async (kind: 'files' | 'folder'): Promise<void> =>
  take(await desktop.openDialog({ title: 'Choose a program', kind }));

const add = useAction(
  async () => {
    const at = (clock && inTime.value && momentOf(clock, clock.lengthMs - 1)) || undefined;
    // Each leaves the list once it is stored, so that trying again after a refusal adds nothing twice.
    for (const { path, problem } of [...programs.value]) {
      const { id, teamName } = await api.contest.submit({ file, team: team.value, problem, program: path, at });
      programs.value.shift();
      const show = (): unknown => router.push(contestLink(file, `submissions/${id}`));
      toast.success(`Stored ${fileName(path)} for ${teamName}.`, { label: 'Show', run: show });
    }
    emit('close');
  },
  { inline: true },
);
</script>

<template>
  <AppDialog
    open
    title="Add a program"
    description="It is copied into the contest, and judged in its turn."
    :error="add.error"
    @update:open="emit('close')"
    @submit="add.run()"
  >
    <TeamChoice v-model="team" />
    <div v-for="({ path }, index) in programs" :key="path" class="row nowrap">
      <FileCode :size="16" class="muted" />
      <span class="grow truncate mono" :title="path">{{ fileName(path) }}</span>
      <ProblemSelect
        v-model="programs[index].problem"
        none="Which problem?"
        judgeable
        :aria-label="`Problem of ${fileName(path)}`"
        required
      />
      <IconButton :icon="X" :label="`Leave out ${fileName(path)}`" size="sm" @click="programs.splice(index, 1)" />
    </div>
    <DropZone
      label="Choose or drop a file"
      hint="An executable or a source file"
      @browse="browse('files')"
      @drop="take(pathsOf($event))"
    />
    <AppNotice v-if="phase === 'before'" tone="warn"
      >The contest has not started, so this is judged but will not count.</AppNotice
    >
    <CheckboxInput
      v-if="phase === 'ended'"
      v-model="inTime"
      label="Count it as handed in at the last moment"
      hint="The contest has ended, so otherwise it is judged but does not count."
    />
    <template #footer>
      <AppButton variant="ghost" @click="browse('folder')">Folder of sources…</AppButton>
      <div class="grow" />
      <DialogActions label="Add" :busy="add.busy" :disabled="programs.length === 0" />
    </template>
  </AppDialog>
</template>
