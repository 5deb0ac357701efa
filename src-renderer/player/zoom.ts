import { select } from 'd3-selection';
import { zoom, zoomIdentity, zoomTransform, type D3ZoomEvent } from 'd3-zoom';
import { watchPostEffect, type Ref } from 'vue';
import type { Camera } from '../viewers/viewer.ts';
import type { Surface } from './canvas.ts';

export const fitted: Camera = zoomIdentity;

export interface Zoom {
  by(factor: number): void;
  pan(x: number, y: number): void;
}

/** Lets the wheel, a drag and a pinch move the camera, which two pictures may share. A null range turns it off. */
export function useZoom(
  canvas: Readonly<Ref<HTMLCanvasElement | null>>,
  camera: Ref<Camera>,
  surface: Ref<Surface>,
  range: () => [number, number] | null,
): Zoom {
  const behaviour = zoom<HTMLCanvasElement, unknown>()
    .clickDistance(4)
    .filter((event: MouseEvent | TouchEvent) => {
      // One finger on a picture that fits belongs to the page, which it scrolls.
      if ('touches' in event) return event.touches.length > 1 || camera.value.k > 1;
      return !event.button && event.type !== 'dblclick';
    })
    .on('zoom', ({ transform }: D3ZoomEvent<HTMLCanvasElement, unknown>) => (camera.value = transform));

  watchPostEffect((onCleanup) => {
    const scales = range();
    if (!canvas.value || !scales) return;
    const { width, height } = surface.value;
    const reach = scales[0] < 1 ? Infinity : 0;
    behaviour.scaleExtent(scales).translateExtent([
      [-reach, -reach],
      [width + reach, height + reach],
    ]);
    const selection = select(canvas.value).call(behaviour);
    onCleanup(() => selection.on('.zoom', null));
  });
  watchPostEffect(() => {
    const { k, x, y } = camera.value;
    if (!canvas.value || zoomTransform(canvas.value) === camera.value) return;
    // Set directly: through the behaviour it would come back as a new camera, and two pictures would never agree.
    select(canvas.value).property('__zoom', zoomIdentity.translate(x, y).scale(k));
  });

  return {
    by: (factor) => void (canvas.value && behaviour.scaleBy(select(canvas.value), factor)),
    pan: (x, y) =>
      void (canvas.value && behaviour.translateBy(select(canvas.value), x / camera.value.k, y / camera.value.k)),
  };
}
