<script setup lang="ts">
import { LoaderCircle } from '@lucide/vue';
import { resolveComponent, type Component } from 'vue';
import type { RouteLocationRaw } from 'vue-router';

const {
  variant = 'secondary',
  type = 'button',
  ...props
} = defineProps<{
  variant?: 'primary' | 'secondary' | 'ghost' | 'danger';
  size?: 'sm';
  type?: 'button' | 'submit';
  icon?: Component;
  busy?: boolean;
  disabled?: boolean;
  /** Makes it a link, in an app that has a router. */
  to?: RouteLocationRaw;
}>();

// Looked up by name, so that a page without a router does not carry one.
const link = (): Component | string => resolveComponent('RouterLink');
</script>

<template>
  <component
    :is="props.to && !disabled ? link() : 'button'"
    v-bind="to && !disabled ? { to } : { type, disabled: disabled || busy }"
    class="button"
    :class="[variant, size]"
  >
    <LoaderCircle v-if="busy" :size="15" class="spin" />
    <component :is="icon" v-else-if="icon" :size="size ? 14 : 15" />
    <slot />
  </component>
</template>
