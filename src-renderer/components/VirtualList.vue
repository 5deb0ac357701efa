<script setup lang="ts">
import { useVirtualizer } from '@tanstack/vue-virtual';
import { usePreferredReducedMotion } from '@vueuse/core';
import { computed, useTemplateRef, watch, type Directive } from 'vue';

/** Rows of one height, of which only those in view exist. Give it a height. A header stays at the top. */
const {
  count,
  rowHeight,
  headerHeight = 0,
} = defineProps<{
  count: number;
  rowHeight: number;
  headerHeight?: number;
  /** With it, a row that changes place slides there. */
  keyOf?: (index: number) => string;
}>();
defineSlots<{ default(row: { index: number }): unknown; header?(): unknown }>();

const scroller = useTemplateRef('scroller');
const virtualizer = useVirtualizer(
  computed(() => ({
    count,
    getScrollElement: () => scroller.value,
    estimateSize: () => rowHeight,
    scrollMargin: headerHeight,
    scrollPaddingStart: headerHeight,
    overscan: 4,
  })),
);
watch(
  () => rowHeight,
  () => virtualizer.value.measure(),
);

// The virtualizer hears of a shorter list a moment after the rows do.
const shown = computed(() => virtualizer.value.getVirtualIndexes().filter((index) => index < count));

const motion = usePreferredReducedMotion();
const vSlide: Directive<HTMLElement, number> = {
  updated(row, { value, oldValue }) {
    if (oldValue === null || oldValue === value || motion.value === 'reduce') return;
    row.animate(
      { translate: [`0 ${(oldValue - value) * rowHeight}px`, '0 0'] },
      { duration: 450, easing: 'ease-in-out' },
    );
  },
};

defineExpose({
  scroller,
  scrollToIndex: (index: number, align: 'auto' | 'start' | 'center' | 'end' = 'auto') =>
    virtualizer.value.scrollToIndex(index, { align }),
});
</script>

<template>
  <div ref="scroller" class="scroller" data-scrolls tabindex="0">
    <div v-if="$slots.header" class="header" :style="{ height: `${headerHeight}px` }"><slot name="header" /></div>
    <div class="rows" :style="{ height: `${count * rowHeight}px` }">
      <div
        v-for="index in shown"
        :key="keyOf?.(index) ?? index"
        v-slide="index"
        class="item"
        :style="{ top: `${index * rowHeight}px`, height: `${rowHeight}px` }"
      >
        <slot :index />
      </div>
    </div>
  </div>
</template>

<style scoped>
.scroller {
  min-height: 0;
  overflow: auto;
  outline-offset: -2px;
  overflow-anchor: none;
  will-change: scroll-position;
}
.header,
.rows {
  min-width: var(--list-width, 0);
}
.header {
  position: sticky;
  top: 0;
  z-index: 1;
  background: var(--surface);
}
.rows {
  position: relative;
}
.item {
  position: absolute;
  inset-inline: 0;
  contain: strict;
}
</style>
