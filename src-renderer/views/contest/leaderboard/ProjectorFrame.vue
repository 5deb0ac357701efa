<script setup lang="ts">
import { X } from '@lucide/vue';
import { onKeyStroke } from '@vueuse/core';
import { computed, onMounted, onUnmounted } from 'vue';
import { desktop } from '../../../api.ts';
import AppLogo from '../../../components/AppLogo.vue';
import IconButton from '../../../components/IconButton.vue';
import { contestLink } from '../../../links.ts';
import { router } from '../../../router.ts';
import { useContest } from '../../../stores/contest.ts';

/** A full screen for the room. The room may still be watching when it is left, so `back` must show no secrets. */
const { group, back } = defineProps<{ group?: string; back: string; leaveLabel: string }>();
const contest = useContest();
const groupName = computed(() => contest.overview.groups.find(({ id }) => id === group)?.name);

const leave = (): unknown => router.push(contestLink(contest.file, back));
onKeyStroke('Escape', leave);
onMounted(() => desktop.setFullScreen({ on: true }));
onUnmounted(() => desktop.setFullScreen({ on: false }));
</script>

<template>
  <div class="projector">
    <header class="row nowrap">
      <AppLogo class="logo" />
      <h1 class="truncate grow">
        {{ contest.overview.settings.name }} <span v-if="groupName" class="muted">· {{ groupName }}</span>
      </h1>
      <slot name="aside" />
      <IconButton :icon="X" :label="leaveLabel" shortcut="Esc" @click="leave" />
    </header>
    <slot />
  </div>
</template>

<style scoped>
.projector {
  display: flex;
  flex-direction: column;
  gap: 2.4vh;
  height: 100%;
  padding: 3vh 3vw;
}
header {
  gap: 0.7em;
  font-size: 3vh;
}
h1 {
  font-size: 1.5em;
}
.logo {
  width: 1.8em;
  height: 1.8em;
}
</style>
