<script setup lang="ts">
import { Monitor, Moon, Sun } from '@lucide/vue';
import type { Theme } from '../../../src-shared/contract/desktop.ts';
import { desktop } from '../../api.ts';
import AppCard from '../../components/AppCard.vue';
import type { Option } from '../../components/option.ts';
import SegmentedControl from '../../components/SegmentedControl.vue';
import { useAsync } from '../../composables/async.ts';

const options: Option<Theme>[] = [
  { value: 'system', label: 'System', icon: Monitor },
  { value: 'light', label: 'Light', icon: Sun },
  { value: 'dark', label: 'Dark', icon: Moon },
];
const theme = useAsync(() => desktop.theme());

async function choose(chosen: Theme): Promise<void> {
  await desktop.setTheme({ theme: chosen });
  await theme.reload();
}
</script>

<template>
  <AppCard title="Appearance">
    <div class="row spread">
      <span class="muted">Follow the system's theme, or keep to one.</span>
      <SegmentedControl label="Theme" :options :model-value="theme.data ?? 'system'" @update:model-value="choose" />
    </div>
  </AppCard>
</template>
