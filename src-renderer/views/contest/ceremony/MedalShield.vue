<script setup lang="ts">
/** It is as large as its letters are. */
defineProps<{ rank: number }>();
</script>

<template>
  <div class="medal" :data-rank="rank">{{ rank }}</div>
</template>

<style scoped>
.medal {
  --metal: var(--gold);
  display: grid;
  flex: none;
  place-items: center;
  width: 1.75em;
  height: 2.05em;
  padding-bottom: 0.2em;
  color: var(--on-metal);
  font-weight: 780;
  line-height: 1;
  background: linear-gradient(105deg, rgb(255 255 255 / 38%) 0 50%, transparent 50%), var(--metal);
  border-radius: 0.2em 0.2em 50% 50% / 0.2em 0.2em 62% 62%;
  box-shadow:
    inset 0 0 0 0.06em var(--metal),
    inset 0 0 0 0.08em rgb(0 0 0 / 16%),
    0 0.15em 0.6em color-mix(in srgb, var(--metal) 45%, transparent);
}
[data-rank='2'] {
  --metal: var(--silver);
}
[data-rank='3'] {
  --metal: var(--bronze);
}
</style>
