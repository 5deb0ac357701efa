<script setup lang="ts">
import { Clapperboard, Trophy, X } from '@lucide/vue';
import { desktop } from '../../api.ts';
import AppBadge from '../../components/AppBadge.vue';
import AppCard from '../../components/AppCard.vue';
import AsyncView from '../../components/AsyncView.vue';
import IconButton from '../../components/IconButton.vue';
import { useAsync } from '../../composables/async.ts';
import { formatMoment } from '../../moments.ts';
import { isReplay, openFiles } from '../../shell/open-files.ts';

const recent = useAsync(() => desktop.recent.list());

async function forget(path: string): Promise<void> {
  await desktop.recent.forget({ path });
  await recent.reload();
}
</script>

<template>
  <AppCard title="Recent" flush>
    <AsyncView v-slot="{ data }" :state="recent">
      <ul v-if="data.length > 0">
        <li v-for="{ path, title, openedAt, missing } in data" :key="path" class="row nowrap">
          <button class="row nowrap grow" @click="openFiles([path])">
            <component :is="isReplay(path) ? Clapperboard : Trophy" :size="17" class="muted" />
            <span class="grow names"
              ><strong class="truncate">{{ title }}</strong
              ><span class="truncate muted small">{{ path }}</span></span
            >
            <AppBadge v-if="missing" tone="warn">Not found</AppBadge>
            <span class="muted small">{{ formatMoment(openedAt) }}</span>
          </button>
          <IconButton :icon="X" :label="`Forget ${title}`" size="sm" @click="forget(path)" />
        </li>
      </ul>
      <p v-else class="muted none">
        Contests and replays that you open are listed here. You can also drop one on this window.
      </p>
    </AsyncView>
  </AppCard>
</template>

<style scoped>
ul {
  padding: 5px;
}
li {
  padding-right: 8px;
  border-radius: var(--radius);
}
li:hover {
  background: var(--surface-2);
}
li > .grow {
  gap: 12px;
  padding: 7px 4px 7px 11px;
  border-radius: inherit;
  outline-offset: -2px;
}
.names {
  display: grid;
  line-height: 1.35;
}
.none {
  padding: 24px 16px;
  text-align: center;
}
</style>
