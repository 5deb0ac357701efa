<script setup lang="ts">
/** `flush` leaves no padding, for a table or a list. */
defineProps<{ title?: string; subtitle?: string; flush?: boolean }>();
</script>

<template>
  <section class="card panel">
    <div v-if="title || $slots.actions" class="row head" :class="{ flush }">
      <div class="grow">
        <h2 v-if="title">{{ title }}</h2>
        <p v-if="subtitle" class="muted small">{{ subtitle }}</p>
      </div>
      <slot name="actions" />
    </div>
    <div class="body" :class="flush ? 'flush' : 'stack'"><slot /></div>
  </section>
</template>

<style scoped>
.card {
  display: flex;
  flex-direction: column;
  min-width: 0;
  overflow: clip;
}
.head {
  padding: 14px 16px 0;
}
.head.flush {
  padding-block: 11px;
  border-bottom: 1px solid var(--border);
}
.body {
  flex: 1;
  min-height: 0;
  padding: 14px 16px 16px;
}
.body.flush {
  padding: 0;
  overflow: auto;
}
</style>
