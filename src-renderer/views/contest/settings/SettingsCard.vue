<script setup lang="ts" generic="Draft">
import { computed, ref, watch, type Ref } from 'vue';
import AppButton from '../../../components/AppButton.vue';
import AppCard from '../../../components/AppCard.vue';
import AppNotice from '../../../components/AppNotice.vue';
import { useAction } from '../../../composables/async.ts';
import { useContest } from '../../../stores/contest.ts';

/** A form over a copy of `saved`. It offers to save once the copy differs. */
const { saved, save } = defineProps<{
  title: string;
  subtitle?: string;
  saved: Draft;
  save: (draft: Draft) => Promise<unknown>;
}>();
defineSlots<{ default(form: { draft: Draft }): unknown }>();
const contest = useContest();

const savedText = computed(() => JSON.stringify(saved));
const draft = ref() as Ref<Draft>;
const revert = (): void => void (draft.value = JSON.parse(savedText.value) as Draft);
watch(savedText, revert, { immediate: true });
const submit = useAction(() => save(draft.value), { inline: true });
</script>

<template>
  <AppCard :title :subtitle>
    <form class="stack" :aria-label="title" @submit.prevent="submit.run()">
      <fieldset class="stack" :disabled="contest.overview.readOnly"><slot :draft /></fieldset>
      <template v-if="JSON.stringify(draft) !== savedText">
        <AppNotice v-if="submit.error" tone="bad">{{ submit.error }}</AppNotice>
        <div class="row">
          <AppButton type="submit" variant="primary" :busy="submit.busy">Save</AppButton>
          <AppButton @click="revert">Revert</AppButton>
        </div>
      </template>
    </form>
  </AppCard>
</template>

<style scoped>
fieldset {
  margin: 0;
  padding: 0;
  border: 0;
}
</style>
