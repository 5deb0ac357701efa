<script setup lang="ts">
import { computed, ref, watch } from 'vue';
import type { RosterPreview } from '../../../../src-shared/contract/contest-teams.ts';
import AppBadge from '../../../components/AppBadge.vue';
import AppNotice from '../../../components/AppNotice.vue';
import PageStepper from '../../../components/PageStepper.vue';

const { preview } = defineProps<{ preview: RosterPreview }>();
const limit = 100;
const offset = ref(0);
watch(
  () => preview,
  () => (offset.value = 0),
);

/** Rows that need a look come first. */
const rows = computed(() => preview.rows.toSorted((a, b) => Number(Boolean(b.note)) - Number(Boolean(a.note))));
const looks = {
  new: { tone: 'good', words: 'New' },
  known: { tone: 'neutral', words: 'Already here' },
  skipped: { tone: 'warn', words: 'Skipped' },
} as const;
</script>

<template>
  <AppNotice v-for="warning in preview.warnings" :key="warning" tone="warn">{{ warning }}</AppNotice>
  <div
    v-if="rows.length > 0"
    class="panel scrolls"
    style="max-height: 36vh"
    tabindex="0"
    role="region"
    aria-label="Preview"
  >
    <table class="table">
      <thead>
        <tr>
          <th>Line</th>
          <th>Team</th>
          <th>Organisation</th>
          <th>Groups</th>
          <th>Import</th>
        </tr>
      </thead>
      <tbody>
        <tr
          v-for="{ line, name, organisation, groups, action, note } in rows.slice(offset, offset + limit)"
          :key="line"
        >
          <td class="muted">{{ line }}</td>
          <th scope="row" class="truncate">{{ name }}</th>
          <td class="truncate">{{ organisation }}</td>
          <td class="truncate">{{ groups.join(', ') }}</td>
          <td>
            <AppBadge :tone="looks[action].tone">{{ looks[action].words }}</AppBadge>
            <span class="small muted" style="margin-left: 4px">{{ note }}</span>
          </td>
        </tr>
      </tbody>
    </table>
  </div>
  <PageStepper v-model="offset" :total="rows.length" :limit />
</template>
