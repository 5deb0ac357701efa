<script setup lang="ts">
const colours = ['--gold', '--series-1', '--gold', '--series-3', '--series-4', '--series-2'];
const between = (low: number, high: number): number => low + Math.random() * (high - low);
const pennants = Array.from({ length: 70 }, (_, index) => ({
  left: `${between(0, 100)}%`,
  background: `var(${colours[index % colours.length]})`,
  animationDelay: `${between(0, 2.5)}s`,
  animationDuration: `${between(3, 5.5)}s`,
  '--drift': `${between(-12, 12)}vw`,
  '--turns': `${between(-3, 3)}turn`,
}));
</script>

<template>
  <div class="confetti" aria-hidden="true"><i v-for="(style, index) in pennants" :key="index" :style /></div>
</template>

<style scoped>
.confetti {
  position: fixed;
  inset: 0;
  overflow: clip;
  pointer-events: none;
}
i {
  position: absolute;
  top: -4vh;
  width: 1.5vh;
  height: 2.4vh;
  clip-path: polygon(0 0, 100% 0, 100% 100%, 50% 70%, 0 100%);
  animation: fall linear;
}
@keyframes fall {
  to {
    translate: var(--drift) 110vh;
    rotate: 1 1 0.4 var(--turns);
  }
}
</style>
