<script setup lang="ts" generic="Value">
defineProps<{ before: Value; after: Value }>();
defineSlots<{ default(side: { value: Value }): unknown }>();
</script>

<template>
  <span class="row nowrap num">
    <span class="muted"><slot :value="before" /></span>
    <template v-if="after !== before"
      ><span class="muted">→</span><strong><slot :value="after" /></strong
    ></template>
  </span>
</template>
