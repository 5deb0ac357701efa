<script setup lang="ts">
defineProps<{ label: string; note?: string }>();
</script>

<template>
  <div class="figure">
    <div class="muted small">{{ label }}</div>
    <div class="value num"><slot /></div>
    <div v-if="note" class="muted small truncate">{{ note }}</div>
  </div>
</template>

<style scoped>
.figure {
  min-width: 0;
}
.value {
  font-size: 19px;
  font-weight: 630;
  letter-spacing: -0.02em;
}
</style>
