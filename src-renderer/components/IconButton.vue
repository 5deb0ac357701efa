<script setup lang="ts">
import { TooltipContent, TooltipPortal, TooltipProvider, TooltipRoot, TooltipTrigger } from 'reka-ui';
import type { Component } from 'vue';

defineOptions({ inheritAttrs: false });
const { variant = 'ghost', pressed = undefined } = defineProps<{
  icon: Component;
  label: string;
  /** A key that does the same, shown in the tooltip. */
  shortcut?: string;
  variant?: 'primary' | 'secondary' | 'ghost' | 'danger';
  size?: 'sm';
  pressed?: boolean;
}>();
</script>

<template>
  <TooltipProvider :delay-duration="450" ignore-non-keyboard-focus disable-hoverable-content>
    <TooltipRoot>
      <TooltipTrigger
        v-bind="$attrs"
        type="button"
        class="button square"
        :class="[variant, size]"
        :aria-label="label"
        :aria-pressed="pressed"
      >
        <component :is="icon" :size="size ? 14 : 16" />
      </TooltipTrigger>
      <TooltipPortal>
        <TooltipContent class="tooltip" :side-offset="5">{{
          shortcut ? `${label} (${shortcut})` : label
        }}</TooltipContent>
      </TooltipPortal>
    </TooltipRoot>
  </TooltipProvider>
</template>
