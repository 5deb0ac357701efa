<script setup lang="ts">
import { computed, useTemplateRef } from 'vue';
import type { Camera, LegendItem, Scene, Story } from '../viewers/viewer.ts';
import PaneCanvas from './PaneCanvas.vue';
import PaneLegend from './PaneLegend.vue';

/** A game's pictures, with its figures above and a sentence below. */
const { story, scene } = defineProps<{ story: Story; scene: Scene; caption: string; quiet: boolean }>();
defineEmits<{ seek: [step: number] }>();
const camera = defineModel<Camera>('camera', { required: true });

/** It stays the same list for as long as it says the same, so that playing does not render it again. */
const legends = computed((earlier?: LegendItem[][]) => {
  const lists = [story.main, ...story.asides].flatMap((pane) => (pane.legend ? [pane.legend(scene)] : []));
  return earlier && JSON.stringify(earlier) === JSON.stringify(lists) ? earlier : lists;
});
const main = useTemplateRef('main');
defineExpose({ press: (key: string) => main.value?.press(key) ?? false });
</script>

<template>
  <div class="stage">
    <dl class="figures num">
      <div v-for="{ label, value } in story.figures(scene.step)" :key="label">
        <dt class="muted">{{ label }}</dt>
        <dd>{{ value }}</dd>
      </div>
    </dl>
    <div class="pictures" :class="{ wide: story.wide }">
      <PaneCanvas ref="main" v-model:camera="camera" :pane="story.main" :scene @seek="$emit('seek', $event)" />

      <div v-if="story.asides.length > 0" class="asides">
        <div v-for="pane in story.asides" :key="pane.label" class="figure">
          <div class="muted truncate label">{{ pane.label }}</div>
          <PaneCanvas :pane :scene @seek="$emit('seek', $event)" />
        </div>
      </div>
    </div>
    <div class="legends"><PaneLegend v-for="(items, index) in legends" :key="index" :items /></div>
    <p class="caption truncate" :title="caption" :aria-live="quiet ? 'off' : 'polite'">{{ caption }}</p>
  </div>
</template>

<style scoped>
.stage {
  container: stage / size;
  display: flex;
  flex-direction: column;
}
.figures {
  display: flex;
  flex: none;
  gap: 8px;
  height: 50px;
  padding: 9px 14px 0;
  contain: strict;
}
.figures > div {
  flex: 1 1 auto;
  min-width: 0;
  max-width: 128px;
  overflow: hidden;
  white-space: nowrap;
}
dt,
.label {
  font-size: 11.5px;
  line-height: 1.3;
}
dd {
  font-size: 15px;
  font-weight: 620;
}
.pictures {
  display: flex;
  flex: 1;
  gap: 8px;
  min-height: 0;
  padding: 0 10px;
}
.figure,
.asides {
  display: flex;
  flex: 1;
  flex-direction: column;
  min-width: 0;
  min-height: 0;
}
.asides {
  /* What a square main picture leaves over, within reason. */
  flex: 0 0 clamp(27%, 100cqw - 100cqh + 90px, 42%);
  gap: 8px;
}
.label {
  flex: none;
  padding: 4px 4px 0;
}
.legends {
  display: flex;
  flex-wrap: wrap;
  gap: 1px 28px;
  justify-content: center;
  padding: 2px 10px 7px;
}
.caption {
  flex: none;
  height: 35px;
  padding: 7px 14px;
  border-top: 1px solid var(--border);
  contain: strict;
}
.pictures.wide {
  flex-direction: column;
}
.wide .asides {
  flex-basis: clamp(60px, 17%, 130px);
}
@container stage (aspect-ratio < 0.85) {
  .pictures {
    flex-direction: column;
  }
  .asides {
    flex-direction: row;
    flex-basis: 32%;
  }
}
@container stage (width < 480px) {
  dd {
    font-size: 13px;
  }
  dt {
    font-size: 10.5px;
  }
}
</style>
