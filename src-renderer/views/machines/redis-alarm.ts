import { watch } from 'vue';
import { useRouter } from 'vue-router';
import { api } from '../../api.ts';
import { useStream } from '../../composables/async.ts';
import { toast } from '../../composables/toast.ts';

/** Says, on whatever screen, when the Redis in the settings is out of reach. */
export function useRedisAlarm(): void {
  const router = useRouter();
  const status = useStream((signal) => api.machines.watch(undefined, { signal }));
  watch(
    () => status.data?.state,
    (state) => {
      const { path, meta } = router.currentRoute.value;
      // A bare screen is on the projector.
      if (state !== 'unreachable' || path === '/machines' || meta.bare) return;
      toast.error(status.data?.warnings[0] ?? '', { label: 'Machines', run: () => router.push('/machines') });
    },
  );
}
