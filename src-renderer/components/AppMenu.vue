<script setup lang="ts">
import { ChevronDown, Ellipsis } from '@lucide/vue';
import {
  DropdownMenuContent,
  DropdownMenuItem,
  DropdownMenuPortal,
  DropdownMenuRoot,
  DropdownMenuSeparator,
  DropdownMenuTrigger,
} from 'reka-ui';
import type { Component } from 'vue';
import type { MenuItem } from './option.ts';

/** With an icon it is a button that shows its label, unless it is `compact`. Without, it is three dots. */
const { label = 'More' } = defineProps<{
  items: readonly MenuItem[];
  label?: string;
  icon?: Component;
  compact?: boolean;
}>();
</script>

<template>
  <DropdownMenuRoot :modal="false">
    <DropdownMenuTrigger v-if="icon && !compact" class="button secondary">
      <component :is="icon" :size="15" />{{ label }}<ChevronDown :size="13" />
    </DropdownMenuTrigger>
    <DropdownMenuTrigger v-else class="button ghost square" :aria-label="label" :title="label"
      ><component :is="icon ?? Ellipsis" :size="16"
    /></DropdownMenuTrigger>
    <DropdownMenuPortal>
      <DropdownMenuContent class="menu floating" align="end" :side-offset="4">
        <template v-for="item in items" :key="item.label">
          <DropdownMenuSeparator v-if="item.divided" class="menu-line" />
          <DropdownMenuItem
            class="menu-item"
            :class="{ danger: item.danger }"
            :disabled="item.disabled"
            @select="item.run()"
          >
            <component :is="item.icon" v-if="item.icon" :size="15" />{{ item.label }}
          </DropdownMenuItem>
        </template>
      </DropdownMenuContent>
    </DropdownMenuPortal>
  </DropdownMenuRoot>
</template>

<style>
.menu {
  min-width: 180px;
  max-height: var(--reka-dropdown-menu-content-available-height);
  padding: 5px;
  overflow-y: auto;
  outline: none;
}
.menu-item {
  display: flex;
  gap: 9px;
  align-items: center;
  height: var(--control-height);
  padding: 0 12px 0 9px;
  border-radius: 6px;
  outline: none;
  cursor: pointer;
}
.menu-item svg {
  opacity: 0.7;
}
.menu-item[data-highlighted] {
  background: var(--surface-3);
}
.menu-item[data-disabled] {
  opacity: 0.5;
  cursor: default;
}
.menu-item.danger {
  color: var(--bad);
}
.menu-line {
  margin: 5px -5px;
  border-top: 1px solid var(--border);
}
</style>
