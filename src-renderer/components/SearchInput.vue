<script setup lang="ts">
import { Search } from '@lucide/vue';

defineProps<{ label: string }>();
const text = defineModel<string>({ required: true });
</script>

<template>
  <div class="search">
    <Search :size="14" />
    <input v-model="text" type="search" class="input" :placeholder="label" :aria-label="label" />
  </div>
</template>

<style scoped>
.search {
  position: relative;
  display: flex;
  align-items: center;
  width: 200px;
  max-width: 100%;
}
svg {
  position: absolute;
  left: 10px;
  color: var(--text-3);
  pointer-events: none;
}
.input {
  width: 100%;
  padding-left: 30px;
}
</style>
