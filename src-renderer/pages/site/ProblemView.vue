<script setup lang="ts">
import { Download, Send } from '@lucide/vue';
import { computed } from 'vue';
import type { Lobby } from '../../../src-shared/contract/site-types.ts';
import { formatBytes } from '../../../src-shared/format.ts';
import AppButton from '../../components/AppButton.vue';
import AppCard from '../../components/AppCard.vue';
import AsyncView from '../../components/AsyncView.vue';
import { useAction } from '../../composables/async.ts';
import { download } from '../../player/frame.ts';
import ProblemPicker from '../../site/ProblemPicker.vue';
import StatementPanel from '../../site/StatementPanel.vue';
import { client } from './client.ts';
import { chosenProblem, useSheet } from './draft.ts';

const { lobby, id } = defineProps<{ lobby: Lobby; id?: string }>();
const problem = computed(() => chosenProblem(lobby, id));
const sheet = useSheet(() => problem.value.id);

const saveKit = useAction(async (signal, language: string) => {
  const { id } = problem.value;
  download(await client.kit({ problem: id, language }, { signal }), `${id}-${language}.zip`);
});
const saveAttachment = useAction(async (signal, name: string) => {
  download(await client.attachment({ problem: problem.value.id, name }, { signal }), name.replaceAll('/', '-'));
});
const saveSample = (name: string, text: string): void => download(new Blob([text]), `${problem.value.id}-${name}.txt`);
</script>

<template>
  <div class="page">
    <ProblemPicker :problems="lobby.problems" :current="problem.id" />
    <AsyncView v-slot="{ data }" :state="sheet">
      <div class="beside">
        <StatementPanel :problem :statement="data.statement" />
        <aside class="stack">
          <AppButton variant="primary" :icon="Send" :to="`/submit/${encodeURIComponent(problem.id)}`"
            >Submit {{ data.answerFiles ? 'your answers' : 'a program' }}</AppButton
          >
          <AppCard v-if="data.kits.length > 0" title="Starter kit" subtitle="A program that works, with the samples">
            <div class="columns kits">
              <AppButton
                v-for="{ language, name } in data.kits"
                :key="language"
                :icon="Download"
                :aria-label="`Starter kit in ${name}`"
                @click="saveKit.run(language)"
                >{{ name }}</AppButton
              >
            </div>
          </AppCard>
          <AppCard v-if="data.attachments.length > 0" title="Attachments">
            <div class="attachments">
              <div v-for="{ name, bytes } in data.attachments" :key="name" class="row">
                <span class="truncate name" :title="name">{{ name }}</span>
                <span class="muted small size">{{ formatBytes(bytes) }}</span>
                <AppButton
                  size="sm"
                  variant="ghost"
                  :icon="Download"
                  :aria-label="`Save ${name}`"
                  @click="saveAttachment.run(name)"
                  >Save</AppButton
                >
              </div>
            </div>
          </AppCard>
          <AppCard
            v-if="data.samples.some(({ text }) => text)"
            title="Samples"
            subtitle="The tests that are played first"
          >
            <div v-for="{ name, text } in data.samples.filter(({ text }) => text)" :key="name" class="stack tight">
              <div class="row spread">
                <h3>{{ name }}</h3>
                <AppButton size="sm" variant="ghost" :icon="Download" @click="saveSample(name, text ?? '')"
                  >Save</AppButton
                >
              </div>
              <pre class="output" tabindex="0">{{ text }}</pre>
            </div>
          </AppCard>
        </aside>
      </div>
    </AsyncView>
  </div>
</template>

<style src="./beside.css" />
<style scoped>
aside > .button {
  height: 42px;
}
.kits {
  --column: 110px;
  gap: 8px;
}
.attachments {
  max-height: 260px;
  overflow-y: auto;
}
.attachments .row {
  flex-wrap: nowrap;
}
.name {
  flex: 1;
}
.size {
  white-space: nowrap;
}
.output {
  max-height: 132px;
  line-height: 1.2;
  white-space: pre;
}
</style>
