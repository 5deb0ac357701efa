<script setup lang="ts">
import AppButton from '../../components/AppButton.vue';
import AppNotice from '../../components/AppNotice.vue';
import { titleOf } from './live.ts';
import { discard, hitches, outbox, type Parcel, setRefusal } from './outbox.ts';

const nameOf = ({ files, problem, test }: Parcel): string =>
  `${test ? 'The trial run of ' : ''}${files[0].name} for ${titleOf(problem) ?? problem}`;

function stateOf({ token, unsaved }: Parcel): string {
  const hitch = hitches.get(token);
  const advice = unsaved ? 'Keep this page open.' : 'It is kept in this browser, so do not send it again.';
  if (hitch) return `${hitch} Trying again… ${advice}`;
  return outbox.value.find(({ refusal }) => refusal === undefined)?.token === token
    ? 'Sending…'
    : `It waits its turn. ${advice}`;
}
</script>

<template>
  <section v-if="outbox.length > 0" class="outbox" aria-label="Outbox">
    <template v-for="parcel in outbox" :key="parcel.token">
      <AppNotice
        v-if="parcel.refusal === undefined"
        :tone="hitches.has(parcel.token) ? 'warn' : 'info'"
        :title="`${nameOf(parcel)} has not arrived yet.`"
      >
        {{ stateOf(parcel) }}
        <template #actions><AppButton size="sm" @click="discard(parcel.token)">Stop sending</AppButton></template>
      </AppNotice>
      <AppNotice v-else tone="bad" :title="`${nameOf(parcel)} was not taken.`">
        {{ parcel.refusal }}
        <template #actions>
          <AppButton size="sm" @click="setRefusal(parcel)">Send again</AppButton>
          <AppButton size="sm" @click="discard(parcel.token)">Discard</AppButton>
        </template>
      </AppNotice>
    </template>
  </section>
</template>

<style scoped>
.outbox {
  flex: none;
  max-height: 35dvh;
  overflow: auto;
}
.outbox > * {
  padding-inline: 20px;
  border-radius: 0;
}
</style>
