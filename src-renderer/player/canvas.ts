import { useDevicePixelRatio, useElementSize } from '@vueuse/core';
import { computed, ref, watchPostEffect, type ComputedRef, type Ref } from 'vue';
import { useTheme } from '../composables/theme.ts';
import { darkPalette, lightPalette, type Palette } from '../viewers/palette.ts';
import type { Brush, View } from '../viewers/viewer.ts';

export type Surface = Omit<View, 'camera'>;

export function usePalette(): ComputedRef<Palette> {
  const { dark } = useTheme();
  return computed(() => (dark.value ? darkPalette : lightPalette));
}

/** Keeps a canvas as sharp as the screen, and draws again whenever something changes that `draw` has read. */
export function useCanvas(
  canvas: Readonly<Ref<HTMLCanvasElement | null>>,
  draw: (brush: Brush, surface: Surface) => void,
): ComputedRef<Surface> {
  const { width, height } = useElementSize(canvas);
  const { pixelRatio } = useDevicePixelRatio();
  const surface = computed(() => ({ width: width.value, height: height.value, density: pixelRatio.value }));
  // A canvas does not draw itself again when a font arrives.
  const fontsLoaded = ref(false);
  void Promise.allSettled(['Inter', '"JetBrains Mono"'].map((family) => document.fonts.load(`1em ${family}`))).then(
    () => (fontsLoaded.value = true),
  );

  watchPostEffect(() => {
    void fontsLoaded.value;
    const { width, height, density } = surface.value;
    const brush = canvas.value?.getContext('2d');
    if (!brush || width < 1 || height < 1) return;
    const pixels = { width: Math.round(width * density), height: Math.round(height * density) };
    if (brush.canvas.width !== pixels.width || brush.canvas.height !== pixels.height)
      Object.assign(brush.canvas, pixels);
    brush.setTransform(density, 0, 0, density, 0, 0);
    brush.clearRect(0, 0, width + 1, height + 1);
    brush.lineCap = brush.lineJoin = 'round';
    draw(brush, surface.value);
  });
  return surface;
}
