<script setup lang="ts">
const posts = Array.from({ length: 13 }, (_, index) => 190 + index * 40);
const tents = [
  { x: 92, paint: 'azure' },
  { x: 768, paint: 'gold' },
];
</script>

<template>
  <!-- The lists: a pavilion at each end, the tilt between them, and two lances crossed above it. -->
  <svg viewBox="0 0 860 150" aria-hidden="true">
    <path class="ground" d="M0 132H860V150H0z" />
    <path class="rail" d="M178 108H682" />
    <path v-for="x in posts" :key="x" class="rail" :d="`M${x} 108V132`" />
    <g v-for="{ x, paint } in tents" :key="x" :class="paint" :transform="`translate(${x} 132)`">
      <path class="cloth" d="M-40 0l4-42h72l4 42z" />
      <path class="paint" d="M-24 0l2.4-42h14.4L-8 0zM24 0l-2.4-42H7.2L8 0z" opacity="0.3" />
      <path
        class="paint"
        d="M-45-40C-24-52-10-64 0-82C10-64 24-52 45-40a9 7 0 0 1-18 0a9 7 0 0 1-18 0a9 7 0 0 1-18 0a9 7 0 0 1-18 0a9 7 0 0 1-18 0z"
      />
      <path class="staff" d="M0-80v-26" />
      <path class="paint" d="M1-106h24l-7 6 7 6H1z" />
    </g>
    <g
      v-for="({ paint }, side) in tents"
      :key="paint"
      :class="paint"
      :transform="`translate(430 60) scale(${side ? -1 : 1} 1) rotate(-17)`"
    >
      <path class="paint" d="M44-1h46l-9 9 9 9H44z" transform="translate(14 1)" />
      <path class="lance" d="M-86-4L122 0L-86 4c-2 4-6 7-11 8V2.5h-24v-5h24V-12c5 1 9 4 11 8z" />
    </g>
  </svg>
</template>

<style scoped>
svg {
  display: block;
  width: 100%;
}
.azure {
  --paint: var(--accent);
}
.gold {
  --paint: var(--gold);
}
.paint {
  fill: var(--paint);
}
.ground,
.cloth {
  fill: var(--surface-3);
}
.ground {
  opacity: 0.6;
}
.lance {
  fill: var(--text-2);
}
.rail,
.staff {
  fill: none;
  stroke: var(--border-strong);
  stroke-width: 3;
  stroke-linecap: round;
}
.staff {
  stroke-width: 2;
}
</style>
