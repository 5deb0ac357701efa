<script setup lang="ts">
import { computed } from 'vue';
import type { SiteState } from '../../../../src-shared/contract/site-host.ts';
import AppNotice from '../../../components/AppNotice.vue';

const { site } = defineProps<{ site: SiteState }>();

const advice = computed(() => {
  const port = new URL(site.addresses[0]).port || site.door.port;
  if (site.system === 'win32') {
    return {
      firewall: 'In Windows Security, under Firewall, allow Tiltyard on private and on public networks.',
      hotspot: 'Settings › Network & internet › Mobile hotspot',
    };
  }
  if (site.system === 'darwin') {
    return {
      firewall: 'In System Settings › Network › Firewall › Options, allow incoming connections to Tiltyard.',
      hotspot: 'System Settings › General › Sharing › Internet Sharing',
    };
  }
  return {
    firewall: 'Open the port with one of these:',
    commands: [`sudo ufw allow ${port}/tcp`, `sudo firewall-cmd --add-port=${port}/tcp`],
    hotspot: 'Settings › Wi-Fi › Turn On Wi-Fi Hotspot',
  };
});
</script>

<template>
  <AppNotice v-if="site.networks.length === 0" tone="warn" title="This computer is on no network.">
    Join the room’s Wi-Fi, or start a hotspot: {{ advice.hotspot }}. It needs no internet.
  </AppNotice>
  <AppNotice v-else title="No other device has connected yet.">
    Try the address on a phone. If the page does not load:
    <ol class="stack tight">
      <li>Put the phone on the same network, with mobile data and any VPN off.</li>
      <li>
        A firewall may be in the way. {{ advice.firewall }}
        <pre v-if="advice.commands">{{ advice.commands.join('\n') }}</pre>
      </li>
      <li>
        School and guest Wi-Fi often keep devices apart. Use a router of your own, or a hotspot: {{ advice.hotspot }}.
        Neither needs the internet.
      </li>
    </ol>
  </AppNotice>
</template>

<style scoped>
ol {
  margin-top: 6px;
  padding-left: 18px;
}
pre {
  white-space: pre-wrap;
  user-select: text;
}
</style>
