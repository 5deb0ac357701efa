<script setup lang="ts" generic="Data">
import type { AsyncState } from '../composables/async.ts';
import ErrorState from './ErrorState.vue';
import LoadingState from './LoadingState.vue';

defineProps<{ state: AsyncState<Data>; loadingLabel?: string; errorTitle?: string }>();
defineSlots<{ default(loaded: { data: Data }): unknown }>();
</script>

<template>
  <ErrorState v-if="state.error" :title="errorTitle" :message="state.error" @retry="state.reload()" />
  <slot v-else-if="state.data !== undefined" :data="state.data" />
  <LoadingState v-else :label="loadingLabel" />
</template>
