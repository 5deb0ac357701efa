<script setup lang="ts">
import { Clock, Lock, Megaphone, Users } from '@lucide/vue';
import { computed } from 'vue';
import type { Message } from '../../src-shared/contract/site-types.ts';
import AppBadge from '../components/AppBadge.vue';
import { formatMoment } from '../moments.ts';

/** `about` says who asked, or about what. The slot is for the jury's answer form. */
const { message } = defineProps<{ message: Message; about?: string }>();
const kind = computed(() => {
  if (message.question === null) return { tone: 'accent', icon: Megaphone, label: 'Announcement' } as const;
  if (message.answer === null) return { tone: 'warn', icon: Clock, label: 'Waiting for an answer' } as const;
  if (message.toAll) return { tone: 'info', icon: Users, label: 'Answered to all' } as const;
  return { tone: 'neutral', icon: Lock, label: 'Answered in private' } as const;
});
</script>

<template>
  <article class="panel stack message">
    <div class="row">
      <AppBadge :tone="kind.tone" :icon="kind.icon">{{ kind.label }}</AppBadge>
      <bdi class="grow truncate muted">{{ about }}</bdi>
      <span class="muted small">{{ formatMoment(message.answeredAt ?? message.askedAt ?? 0) }}</span>
    </div>
    <p v-if="message.question !== null" :class="{ asked: message.answer !== null }" dir="auto">
      {{ message.question }}
    </p>
    <p v-if="message.answer !== null" class="answer" dir="auto">{{ message.answer }}</p>
    <slot />
  </article>
</template>

<style scoped>
.message {
  gap: 8px;
  padding: 14px 16px;
}
p {
  white-space: pre-wrap;
  overflow-wrap: anywhere;
}
.asked {
  padding-left: 10px;
  color: var(--text-2);
  border-left: 3px solid var(--border-strong);
}
.answer {
  font-weight: 520;
}
</style>
