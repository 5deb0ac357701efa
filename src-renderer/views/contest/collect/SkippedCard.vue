<script setup lang="ts">
import { ref } from 'vue';
import type { CollectionPreview } from '../../../../src-shared/contract/contest-teams.ts';
import { counted } from '../../../../src-shared/format.ts';
import AppButton from '../../../components/AppButton.vue';
import AppCard from '../../../components/AppCard.vue';
import AppDialog from '../../../components/AppDialog.vue';
import DialogActions from '../../../components/DialogActions.vue';
import FormField from '../../../components/FormField.vue';
import PageStepper from '../../../components/PageStepper.vue';
import { problemTitle, useContest } from '../../../stores/contest.ts';
import ProblemSelect from '../ProblemSelect.vue';
import TeamNameInput from '../TeamNameInput.vue';

type Target = { team: string; problem: string };

defineProps<{ skipped: CollectionPreview['skipped']; assigned: ReadonlyMap<string, Target> }>();
const emit = defineEmits<{ assign: [path: string, target: Target]; undo: [path: string] }>();
const contest = useContest();
const limit = 50;
const offset = ref(0);
const assigning = ref<Target & { path: string }>();

function assign({ path, ...target }: Target & { path: string }): void {
  emit('assign', path, target);
  assigning.value = undefined;
}
</script>

<template>
  <AppCard
    v-if="skipped.length + assigned.size > 0"
    :title="skipped.length > 0 ? `${counted(skipped.length, 'file is', 'files are')} not taken` : 'Assigned by hand'"
    flush
  >
    <template #actions><PageStepper v-model="offset" :total="skipped.length" :limit /></template>
    <table class="table" aria-label="Files that are not taken">
      <tbody>
        <tr v-for="[path, { team, problem }] in assigned" :key="path" class="selected">
          <td class="mono">{{ path }}</td>
          <td>
            Taken for <strong>{{ team }}</strong> on {{ problemTitle(contest, problem) }}
          </td>
          <td class="num">
            <AppButton size="sm" :aria-label="`Undo ${path}`" @click="emit('undo', path)">Undo</AppButton>
          </td>
        </tr>
        <tr v-for="{ path, reason, team, problem } in skipped.slice(offset, offset + limit)" :key="path">
          <td class="mono">{{ path }}</td>
          <td>{{ reason }}</td>
          <td class="num">
            <AppButton
              size="sm"
              :aria-label="`Assign ${path}`"
              @click="assigning = { path, team: team ?? '', problem: problem ?? '' }"
              >Assign…</AppButton
            >
          </td>
        </tr>
      </tbody>
    </table>
    <AppDialog
      v-if="assigning"
      open
      title="Assign a file"
      :description="assigning.path"
      @update:open="assigning = undefined"
      @submit="assign(assigning)"
    >
      <FormField label="Team"><TeamNameInput v-model="assigning.team" required /></FormField>
      <FormField label="Problem"
        ><ProblemSelect v-model="assigning.problem" none="Which problem?" required
      /></FormField>
      <template #footer><DialogActions label="Assign" /></template>
    </AppDialog>
  </AppCard>
</template>
