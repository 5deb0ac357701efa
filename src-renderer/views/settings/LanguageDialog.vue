<script setup lang="ts">
import { reactive } from 'vue';
import type { Language } from '../../../src-shared/language.ts';
import { api } from '../../api.ts';
import AppButton from '../../components/AppButton.vue';
import AppDialog from '../../components/AppDialog.vue';
import AppNotice from '../../components/AppNotice.vue';
import FormField from '../../components/FormField.vue';
import TextInput from '../../components/TextInput.vue';
import { useAction } from '../../composables/async.ts';

/** Without a language, it adds one, under an id that is not `taken`. */
const { language, taken } = defineProps<{ language?: Language; taken: string[] }>();
const emit = defineEmits<{ saved: [] }>();
const open = defineModel<boolean>('open', { required: true });

const joined = (words: string[] = []): string => words.map((word) => (/\s/.test(word) ? `"${word}"` : word)).join(' ');
const split = (line: string): string[] =>
  [...line.matchAll(/"([^"]*)"(?!\S)|\S+/g)].map(([word, quoted]) => quoted ?? word);

const form = reactive({
  name: language?.name ?? '',
  extensions: joined(language?.extensions),
  compile: joined(language?.compile),
  flags: joined(language?.flags),
  run: joined(language?.run),
});

function newId(): string {
  let id =
    form.name
      .toLowerCase()
      .replace(/[^a-z0-9]+/g, '-')
      .replace(/^[^a-z]+|-$/g, '') || 'language';
  while (taken.includes(id)) id += '-2';
  return id;
}

const save = useAction(
  async () => {
    await api.languages.save({
      id: language?.id ?? newId(),
      name: form.name.trim(),
      extensions: split(form.extensions.replace(/[,;]/g, ' ')).map((extension) => extension.replace(/^\*?\.?/, '.')),
      compile: split(form.compile),
      flags: split(form.flags),
      run: split(form.run),
    });
    open.value = false;
    emit('saved');
  },
  { inline: true },
);
</script>

<template>
  <AppDialog
    v-model:open="open"
    wide
    :title="language ? `Change ${language.name}` : 'Add a language'"
    description="Commands are run without a shell. Put a word that has spaces in double quotes."
    @submit="save.run()"
  >
    <div class="columns">
      <FormField label="Name"><TextInput v-model="form.name" required placeholder="Pascal" /></FormField>
      <FormField label="Extensions"
        ><TextInput v-model="form.extensions" required class="mono" placeholder=".pas .pp"
      /></FormField>
    </div>
    <FormField
      label="Compile command"
      hint="It reads {sources}, or only {entry}, and writes {program}. Leave it empty for an interpreter."
    >
      <TextInput v-model="form.compile" class="mono" spellcheck="false" placeholder="fpc {flags} -o{program} {entry}" />
    </FormField>
    <FormField label="Flags" hint="They take the place of {flags}.">
      <TextInput v-model="form.flags" class="mono" spellcheck="false" placeholder="-O2" />
    </FormField>
    <FormField label="Run command" hint="{program}, or an interpreter and {entry}.">
      <TextInput v-model="form.run" required class="mono" spellcheck="false" placeholder="{program}" />
    </FormField>
    <AppNotice v-if="save.error" tone="bad">{{ save.error }}</AppNotice>
    <template #footer>
      <AppButton @click="open = false">Cancel</AppButton>
      <AppButton type="submit" variant="primary" :busy="save.busy">Save</AppButton>
    </template>
  </AppDialog>
</template>
