<script setup lang="ts">
import { ClipboardPaste, Sprout, Upload } from '@lucide/vue';
import { computed, useTemplateRef, watchEffect } from 'vue';
import { type ProblemSheet, siteLimits } from '../../../src-shared/contract/site-types.ts';
import { formatBytes } from '../../../src-shared/format.ts';
import AppButton from '../../components/AppButton.vue';
import DropZone from '../../components/DropZone.vue';
import SegmentedControl from '../../components/SegmentedControl.vue';
import SelectInput from '../../components/SelectInput.vue';
import TextInput from '../../components/TextInput.vue';
import { draftOf, pickedFiles, useLanguages } from './draft.ts';

/** `kits` is unset while they are on their way. */
const { problem, kits, answerFiles } = defineProps<{
  problem: string;
  kits?: ProblemSheet['kits'];
  answerFiles?: ProblemSheet['answerFiles'];
}>();
const draft = draftOf(problem);
const ways = [
  { value: 'upload', label: 'Upload', icon: Upload },
  { value: 'paste', label: 'Paste', icon: ClipboardPaste },
] as const;

const offer = useLanguages();
const languages = computed(() => offer.data?.languages ?? []);
watchEffect(() => {
  const find = (wanted: string | undefined): (typeof languages.value)[number] | undefined =>
    languages.value.find(({ id }) => id === wanted);
  const language = find(draft.language) ?? (kits && (find(kits[0]?.language) ?? languages.value[0]));
  if (language) Object.assign(draft, { language: language.id, extension: language.extension });
});
const kit = computed(() => kits?.find(({ file }) => file.endsWith(draft.extension)));

const picker = useTemplateRef('picker');
const files = computed(() => pickedFiles.get(problem) ?? []);
const size = computed(() => formatBytes(files.value.reduce((sum, file) => sum + file.size, 0)));
function pick(): void {
  if (!picker.value?.files?.length) return;
  pickedFiles.set(problem, [...picker.value.files]);
  // So that choosing the same file again, once it is edited, counts as a change.
  picker.value.value = '';
}
</script>

<template>
  <div v-if="!answerFiles" class="row">
    <SegmentedControl v-model="draft.way" label="How to hand it in" :options="ways" />
    <template v-if="draft.way === 'paste'">
      <SelectInput
        v-model="draft.language"
        aria-label="Language"
        :options="languages.map(({ id, name }) => ({ value: id, label: name }))"
      />
      <AppButton v-if="kit && !draft.source.trim()" variant="ghost" :icon="Sprout" @click="draft.source = kit.source"
        >Start from the kit</AppButton
      >
    </template>
  </div>
  <TextInput
    v-if="draft.way === 'paste'"
    v-model="draft.source"
    class="mono"
    aria-label="Source"
    :rows="16"
    wrap="off"
    spellcheck="false"
    autocapitalize="off"
    autocorrect="off"
  />
  <template v-else>
    <DropZone
      :label="
        files.length > 0
          ? files.map(({ name }) => name).join(', ')
          : `Choose or drop your ${answerFiles ? 'answers' : 'program'}`
      "
      :hint="
        files.length > 0
          ? `${size}. Choose again after you have changed it.`
          : `${answerFiles ? 'The files, or a zip of them' : 'A source file, several, a zip or an executable'}, up to ${formatBytes(siteLimits.programBytes)}`
      "
      @drop="pickedFiles.set(problem, $event)"
      @browse="picker?.click()"
    />
    <input ref="picker" type="file" multiple hidden aria-label="Program" @change="pick" />
  </template>
</template>
