<script setup lang="ts">
import { FolderOpen } from '@lucide/vue';
import { reactive, ref } from 'vue';
import { type Door, usualPort } from '../../../../src-shared/contract/site-host.ts';
import { desktop } from '../../../api.ts';
import AppDialog from '../../../components/AppDialog.vue';
import DialogActions from '../../../components/DialogActions.vue';
import FormField from '../../../components/FormField.vue';
import IconButton from '../../../components/IconButton.vue';
import NumberInput from '../../../components/NumberInput.vue';
import type { Option } from '../../../components/option.ts';
import SelectInput from '../../../components/SelectInput.vue';
import SwitchInput from '../../../components/SwitchInput.vue';
import TextInput from '../../../components/TextInput.vue';
import type { Action } from '../../../composables/async.ts';

const { door, action } = defineProps<{ door: Door; hosts: Option<string>[]; action: Action<[Door]> }>();
defineEmits<{ close: [] }>();

const host = ref(door.host);
const port = ref(door.port ?? usualPort);
const names = ref(door.names.join(', '));
const secure = ref(door.tls !== null);
const tls = reactive({ cert: '', key: '', ...door.tls });
const labels = { cert: 'Certificate', key: 'Key' };

async function browse(part: keyof typeof labels): Promise<void> {
  const [path = tls[part]] = await desktop.openDialog({ title: `Choose the ${labels[part].toLowerCase()}` });
  tls[part] = path;
}

function save(): void {
  const given = names.value.split(/[\s,]+/).filter(Boolean);
  void action.run({ host: host.value, port: port.value, names: given, tls: secure.value ? { ...tls } : null });
}
</script>

<template>
  <AppDialog open title="Where the site listens" :error="action.error" @update:open="$emit('close')" @submit="save">
    <FormField label="Who can reach it"><SelectInput v-model="host" :options="hosts" /></FormField>
    <FormField label="Port" hint="Slips that are already printed keep the old one.">
      <NumberInput v-model="port" :min="0" :max="65_535" />
    </FormField>
    <FormField label="Names" hint="Only if the network’s DNS has a name for this computer.">
      <TextInput v-model="names" placeholder="contest.school.example" />
    </FormField>
    <SwitchInput
      v-model="secure"
      label="HTTPS"
      hint="Without it, someone who taps the network can read codes and programs."
    />
    <template v-if="secure">
      <FormField v-for="(label, part) in labels" :key="part" :label>
        <div class="row nowrap">
          <TextInput v-model="tls[part]" class="grow" required placeholder="A PEM file" />
          <IconButton
            :icon="FolderOpen"
            :label="`Choose the ${label.toLowerCase()}`"
            variant="secondary"
            @click="browse(part)"
          />
        </div>
      </FormField>
    </template>
    <template #footer><DialogActions label="Open the site" :busy="action.busy" /></template>
  </AppDialog>
</template>
