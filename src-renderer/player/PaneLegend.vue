<script setup lang="ts">
import type { LegendItem } from '../viewers/viewer.ts';

defineProps<{ items: readonly LegendItem[] }>();
</script>

<template>
  <ul class="legend muted">
    <li v-for="{ label, colours, shape } in items" :key="label">
      <i
        v-if="colours.length > 0"
        :class="[shape, { ramp: colours.length > 1 }]"
        :style="{ '--paint': `linear-gradient(90deg, ${colours.join()}, ${colours.at(-1)})` }"
      />
      {{ label }}
    </li>
  </ul>
</template>

<style scoped>
.legend {
  display: flex;
  flex-wrap: wrap;
  gap: 1px 12px;
  justify-content: center;
  padding: 0;
  font-size: 11.5px;
}
li {
  display: flex;
  gap: 5px;
  align-items: center;
}
i {
  flex: none;
  width: 10px;
  height: 10px;
  background: var(--paint);
  border-radius: 2px;
}
.ramp {
  width: 28px;
}
.dot {
  border-radius: 50%;
}
.line,
.hair {
  width: 16px;
  height: 3px;
}
.hair {
  height: 1px;
}
.cross {
  clip-path: polygon(
    20% 0,
    50% 30%,
    80% 0,
    100% 20%,
    70% 50%,
    100% 80%,
    80% 100%,
    50% 70%,
    20% 100%,
    0 80%,
    30% 50%,
    0 20%
  );
}
</style>
