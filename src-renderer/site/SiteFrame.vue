<script setup lang="ts">
import { useTemplateRef, watch, watchEffect } from 'vue';
import { useRoute } from 'vue-router';
import AppLogo from '../components/AppLogo.vue';
import OverlayHost from '../components/OverlayHost.vue';
import type { SiteTab } from './tab.ts';

/** Around every screen of the live site and of an exported one. On a phone the tabs move to the bottom. */
const { name } = defineProps<{ name: string; tabs: SiteTab[] }>();
const route = useRoute();
watchEffect(() => (document.title = name));
const main = useTemplateRef('main');
watch(
  () => route.path,
  () => main.value?.scrollTo(0, 0),
);
</script>

<template>
  <OverlayHost>
    <div class="site">
      <header>
        <div class="row nowrap brand">
          <AppLogo :size="26" />
          <strong class="truncate">{{ name }}</strong>
        </div>
        <nav v-if="tabs.length > 0" aria-label="Site">
          <RouterLink
            v-for="{ label, to, icon, count } in tabs"
            :key="to"
            :to
            :aria-current="route.path.startsWith(to) ? 'page' : undefined"
          >
            <component :is="icon" :size="17" />{{ label }}
            <span v-if="count" class="count">{{ count }}<span class="sr-only"> new</span></span>
          </RouterLink>
        </nav>
        <div class="row nowrap aside"><slot name="aside" /></div>
      </header>
      <slot name="banner" />
      <main ref="main"><slot /></main>
    </div>
  </OverlayHost>
</template>

<style scoped>
.site {
  display: flex;
  flex-direction: column;
  height: 100dvh;
  font-size: 14px;
}
header {
  display: flex;
  flex: none;
  gap: 20px;
  align-items: center;
  height: 56px;
  padding: 0 20px;
  background: var(--surface);
  border-bottom: 1px solid var(--border);
}
.brand {
  gap: 10px;
  font-size: 15.5px;
  letter-spacing: -0.01em;
}
.aside {
  flex: none;
  margin-left: auto;
}
nav {
  display: flex;
  flex: none;
  gap: 2px;
}
nav a {
  position: relative;
  display: flex;
  gap: 7px;
  align-items: center;
  padding: 7px 12px;
  color: var(--text-2);
  font-weight: 540;
  text-decoration: none;
  border-radius: var(--radius);
}
nav a:hover {
  color: var(--text);
}
nav a[aria-current='page'] {
  color: var(--accent-text);
  background: var(--accent-soft);
}
.count {
  min-width: 18px;
  padding: 0 5px;
  color: var(--on-accent);
  font-size: 11px;
  line-height: 18px;
  text-align: center;
  background: var(--accent);
  border-radius: 9px;
}
main {
  position: relative;
  flex: 1;
  min-height: 0;
  overflow: auto;
}
@media (width < 1000px) {
  header {
    gap: 8px;
    padding: 0 8px 0 12px;
  }
  .site:has(nav) {
    padding-bottom: calc(58px + env(safe-area-inset-bottom));
  }
  nav {
    position: fixed;
    inset: auto 0 0;
    z-index: 5;
    height: calc(58px + env(safe-area-inset-bottom));
    padding: 4px 4px calc(4px + env(safe-area-inset-bottom));
    background: var(--surface);
    border-top: 1px solid var(--border);
  }
  nav a {
    flex: 1;
    flex-direction: column;
    gap: 2px;
    justify-content: center;
    padding: 0;
    font-size: 11px;
  }
  .count {
    position: absolute;
    top: 1px;
    left: calc(50% + 6px);
  }
}
</style>

<style>
/* A phone zooms in on a field whose letters are smaller. */
@media (pointer: coarse) {
  .site .input {
    font-size: 16px;
  }
}
@media (width < 1000px) {
  body:has(.site) .toasts {
    bottom: 62px;
  }
}
</style>
