<script setup lang="ts">
import { useEventListener } from '@vueuse/core';
import { onMounted, ref } from 'vue';
import { useRoute } from 'vue-router';
import { desktop, pathsOf } from '../api.ts';
import OverlayHost from '../components/OverlayHost.vue';
import { toast } from '../composables/toast.ts';
import { router } from '../router.ts';
import { useContests } from '../stores/contests.ts';
import AppSidebar from './AppSidebar.vue';
import { isDocument, openFiles } from './open-files.ts';
import { offerPackage, offerPackages } from './open-package.ts';

const route = useRoute();
const contests = useContests();
/** Goes up when the service is replaced, which makes every screen load again. */
const generation = ref(0);
const quietRestartMs = 10_000;
let lastCrash = -Infinity;

function reportCrash(): void {
  const reload = (): void => void contests.reopenAll().then(() => generation.value++);
  const again = performance.now() - lastCrash < quietRestartMs;
  lastCrash = performance.now();
  // Reloading a screen that brings the service down would never end.
  if (again)
    return toast.error('The judging service keeps stopping. The log file says why.', { label: 'Restart', run: reload });
  toast.error('The judging service stopped and has been restarted. Nothing that was saved is lost.');
  reload();
}

onMounted(async () => {
  await router.isReady();
  for await (const event of await desktop.events()) {
    if (event.type === 'open') await openFiles(event.paths);
    else if (event.type === 'navigate') await router.push(event.to);
    else reportCrash();
  }
});

useEventListener('dragover', (event) => event.preventDefault());
useEventListener('drop', async (event) => {
  const paths = pathsOf([...(event.dataTransfer?.files ?? [])]);
  if (event.defaultPrevented || paths.length === 0) return;
  event.preventDefault();
  if (paths.some(isDocument)) return openFiles(paths.filter(isDocument));
  // A problem's dialog lies outside its contest's frame, which takes all other drops.
  const addsThem =
    route.path === '/new' || (route.path.endsWith('/problems') && document.querySelector('[role=dialog]'));
  const to = ['/compare', '/compare/tune'].includes(route.path) ? route.path : '/packages/verify';
  if (await (addsThem ? offerPackages(paths, route.path) : offerPackage(paths[0], to))) return;
  toast.info(
    'Drop a .tiltyard file, a .replay file or a problem package to open it. To add a program, open a contest first.',
  );
});
</script>

<template>
  <OverlayHost>
    <div :key="generation" class="shell" :class="{ bare: route.meta.bare }">
      <AppSidebar v-show="!route.meta.bare" />
      <main><RouterView /></main>
    </div>
  </OverlayHost>
</template>

<style scoped>
.shell {
  display: flex;
  height: 100vh;
}
/* What is said to the host is not for the projector. */
:global(.bare ~ * .toast:not([data-tone='bad'])) {
  display: none;
}
main {
  position: relative;
  flex: 1;
  min-width: 0;
  overflow: auto;
}
</style>
