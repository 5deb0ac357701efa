<script setup lang="ts">
import { useVirtualizer } from '@tanstack/vue-virtual';
import { computed, useTemplateRef } from 'vue';

/** Rows of one height, of which only those in view exist. Give it a height. A header stays at the top. */
const {
  count,
  rowHeight,
  headerHeight = 0,
} = defineProps<{ count: number; rowHeight: number; headerHeight?: number }>();
defineSlots<{ default(row: { index: number }): unknown; header?(): unknown }>();

const scroller = useTemplateRef('scroller');
const virtualizer = useVirtualizer(
  computed(() => ({
    count,
    getScrollElement: () => scroller.value,
    estimateSize: () => rowHeight,
    // A new function here makes the virtualizer forget the heights that it knew.
    getItemKey: (index: number) => index,
    scrollMargin: headerHeight,
    scrollPaddingStart: headerHeight,
    overscan: 6,
  })),
);

defineExpose({
  scroller,
  scrollToIndex: (index: number, align: 'auto' | 'start' | 'center' | 'end' = 'auto') =>
    virtualizer.value.scrollToIndex(index, { align }),
});
</script>

<template>
  <div ref="scroller" class="scroller" tabindex="0">
    <div v-if="$slots.header" class="header" :style="{ height: `${headerHeight}px` }"><slot name="header" /></div>
    <div class="rows" :style="{ height: `${count * rowHeight}px` }">
      <template v-for="{ index } in virtualizer.getVirtualItems()" :key="index">
        <div v-if="index < count" class="item" :style="{ top: `${index * rowHeight}px`, height: `${rowHeight}px` }">
          <slot :index />
        </div>
      </template>
    </div>
  </div>
</template>

<style scoped>
.scroller {
  min-height: 0;
  overflow: auto;
  outline-offset: -2px;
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
