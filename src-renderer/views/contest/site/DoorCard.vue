<script setup lang="ts">
import { ClipboardCopy, Maximize2, Settings2 } from '@lucide/vue';
import { computed, ref } from 'vue';
import { type Door, everyNetwork, loopback, type SiteState } from '../../../../src-shared/contract/site-host.ts';
import { api, desktop } from '../../../api.ts';
import AppButton from '../../../components/AppButton.vue';
import AppCard from '../../../components/AppCard.vue';
import AppDialog from '../../../components/AppDialog.vue';
import AppNotice from '../../../components/AppNotice.vue';
import FormField from '../../../components/FormField.vue';
import IconButton from '../../../components/IconButton.vue';
import SelectInput from '../../../components/SelectInput.vue';
import SwitchInput from '../../../components/SwitchInput.vue';
import { useAction } from '../../../composables/async.ts';
import { confirm } from '../../../composables/confirm.ts';
import { useContest } from '../../../stores/contest.ts';
import DoorDialog from './DoorDialog.vue';
import NetworkHelp from './NetworkHelp.vue';
import QrCode from './QrCode.vue';

const { site } = defineProps<{ site: SiteState }>();
const contest = useContest();
const { file } = contest;
const address = computed(() => site.addresses.at(0));
const isLocal = computed(() => site.door.host === loopback);
const editing = ref(false);
const enlarged = ref(false);

const hosts = computed(() => {
  const known = [
    { value: loopback, label: 'Only this computer' },
    ...site.networks.map(({ name, address }) => ({ value: address, label: `The network ${name} (${address})` })),
    { value: everyNetwork, label: 'Every network that this computer is on' },
  ];
  const isGone = !known.some(({ value }) => value === site.door.host);
  return [...known, ...(isGone ? [{ value: site.door.host, label: `${site.door.host} (not connected)` }] : [])];
});

const confirmUnisolated = (): Promise<boolean> =>
  confirm({
    title: 'Open the site without isolation?',
    text: 'This computer cannot isolate programs. Whatever a contestant submits can read the secret tests, and do all that you can do here. Trial runs stay off unless you turn them on.',
    action: 'Open the site',
    danger: true,
  });

const move = useAction(
  async (_, door: Door | null) => {
    if (!door) return api.siteHost.close({ file });
    if (!site.isolated && !address.value && !(await confirmUnisolated())) return;
    await api.siteHost.open({ file, door, unisolated: !site.isolated });
    editing.value = false;
  },
  { inline: true },
);
const error = computed(() => move.error ?? site.error);
</script>

<template>
  <AppCard title="Contestants’ site" subtitle="They join from their own browsers, and install nothing">
    <template #actions>
      <SwitchInput
        label="Open the site"
        :model-value="!!address"
        :disabled="move.busy || contest.overview.readOnly"
        @update:model-value="move.run($event ? site.door : null)"
      />
    </template>
    <AppNotice v-if="error && !editing" tone="bad">
      {{ error }}
      <template v-if="!address" #actions><AppButton size="sm" @click="editing = true">Change…</AppButton></template>
    </AppNotice>
    <div v-if="address" class="row nowrap door">
      <QrCode v-if="!isLocal" :text="address" />
      <div class="stack grow">
        <div class="row nowrap">
          <output class="mono address" aria-label="Address">{{ address }}</output>
          <IconButton :icon="ClipboardCopy" label="Copy the address" @click="desktop.copyText({ text: address })" />
          <IconButton v-if="!isLocal" :icon="Maximize2" label="Show it to the room" @click="enlarged = true" />
        </div>
        <p v-if="site.addresses.length > 1" class="muted small">Also {{ site.addresses.slice(1).join(', ') }}</p>
        <FormField label="Who can reach it" :hint="isLocal ? 'Choose the room’s network to let contestants in.' : ''">
          <div class="row nowrap">
            <SelectInput
              :model-value="site.door.host"
              :options="hosts"
              @update:model-value="move.run({ ...site.door, host: $event })"
            />
            <IconButton :icon="Settings2" label="Port and HTTPS" variant="secondary" @click="editing = true" />
          </div>
        </FormField>
      </div>
    </div>
    <NetworkHelp v-if="address && !site.reached && (!isLocal || site.networks.length === 0)" :site />
    <DoorDialog v-if="editing" :door="site.door" :hosts :action="move" @close="editing = false" />
    <AppDialog v-if="address" v-model:open="enlarged" :title="contest.overview.settings.name" wide>
      <QrCode class="large" :text="address" />
      <p class="mono large-address">{{ address }}</p>
    </AppDialog>
  </AppCard>
</template>

<style scoped>
.door {
  gap: 16px;
}
.door > svg {
  width: 124px;
}
.address {
  min-width: 0;
  color: var(--accent-text);
  font-size: 17px;
  font-weight: 620;
  overflow-wrap: anywhere;
  user-select: all;
}
.large {
  align-self: center;
  width: min(52vh, 100%);
}
.large-address {
  font-size: 36px;
  font-weight: 650;
  text-align: center;
  overflow-wrap: anywhere;
}
</style>
