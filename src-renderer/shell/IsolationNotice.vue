<script setup lang="ts">
import { api } from '../api.ts';
import AppButton from '../components/AppButton.vue';
import AppNotice from '../components/AppNotice.vue';
import { useAsync } from '../composables/async.ts';

const isolation = useAsync(() => api.doctor.isolation());
</script>

<template>
  <AppNotice v-if="isolation.data?.isolated === false" tone="warn">
    {{ isolation.data.notice }}
    <template #actions><AppButton size="sm" to="/doctor">Details</AppButton></template>
  </AppNotice>
</template>
