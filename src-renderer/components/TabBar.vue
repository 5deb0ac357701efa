<script setup lang="ts" generic="Value extends string | number">
import { TabsContent, TabsList, TabsRoot, TabsTrigger } from 'reka-ui';
import type { Option } from './option.ts';

/** The slot is the chosen tab's panel. */
defineProps<{ label: string; options: readonly Option<Value>[] }>();
const value = defineModel<Value>({ required: true });
</script>

<template>
  <TabsRoot v-model="value" class="stack">
    <TabsList class="tabs" :aria-label="label">
      <TabsTrigger
        v-for="option in options"
        :key="option.value"
        class="tab"
        :value="option.value"
        :disabled="option.disabled"
      >
        <component :is="option.icon" v-if="option.icon" :size="15" />{{ option.label }}
      </TabsTrigger>
    </TabsList>
    <TabsContent :key="value" :value class="stack tab-panel"><slot /></TabsContent>
  </TabsRoot>
</template>

<style>
.tab-panel {
  flex: 1;
  min-height: 0;
}
.tab-panel:empty {
  display: none;
}
</style>
