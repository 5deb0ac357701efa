<script setup lang="ts">
import AppDialog from '../components/AppDialog.vue';
import { keyName, shortcuts } from './shortcuts.ts';

const open = defineModel<boolean>('open', { required: true });
</script>

<template>
  <AppDialog
    v-model:open="open"
    title="Keyboard shortcuts"
    description="In a picture, the wheel zooms, a drag moves it, and a double click goes to the step that uncovered the spot."
    wide
  >
    <dl class="columns sheet">
      <div v-for="{ keys, does } in shortcuts" :key="does" class="row spread nowrap">
        <dt>{{ does }}</dt>
        <dd>
          <kbd v-for="key in keys" :key>{{ keyName(key) }}</kbd>
        </dd>
      </div>
    </dl>
  </AppDialog>
</template>

<style scoped>
.sheet {
  --column: 270px;
  gap: 8px 36px;
  padding-bottom: 8px;
}
dd {
  display: flex;
  gap: 4px;
}
</style>
