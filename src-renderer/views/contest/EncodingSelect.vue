<script setup lang="ts">
import { computed } from 'vue';
import SelectInput from '../../components/SelectInput.vue';

/** Empty for the guess. */
const encoding = defineModel<string>({ required: true });
const { guess, ofZipNames } = defineProps<{ guess: string | null; ofZipNames?: boolean }>();

/** Windows saves text in the first code page, and a zip's names in the second, where there is one. */
const scripts = [
  ['UTF-8', 'utf-8'],
  ['Western European', 'windows-1252', 'cp850'],
  ['Central European', 'windows-1250', 'cp852'],
  ['Cyrillic', 'windows-1251', 'cp866'],
  ['Greek', 'windows-1253', 'cp737'],
  ['Turkish', 'windows-1254', 'cp857'],
  ['Hebrew', 'windows-1255', 'cp862'],
  ['Arabic', 'windows-1256', 'cp720'],
  ['Baltic', 'windows-1257', 'cp775'],
  ['Japanese', 'shift_jis'],
  ['Chinese, simplified', 'gb18030'],
  ['Chinese, traditional', 'big5'],
  ['Korean', 'euc-kr'],
];
const options = computed(() => [
  { value: '', label: encoding.value || !guess ? 'Guess' : `Guessed: ${guess}` },
  ...scripts.map(([label, inText, inZip = inText]) => ({ value: ofZipNames ? inZip : inText, label })),
]);
</script>

<template>
  <SelectInput v-model="encoding" :options />
</template>
