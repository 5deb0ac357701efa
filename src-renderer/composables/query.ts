import { computed, type WritableComputedRef } from 'vue';
import { useRoute, useRouter } from 'vue-router';

/** A value that lives in the route's query, so that going back finds a screen as it was left. */
export function useQuery(name: string, usual = ''): WritableComputedRef<string> {
  const [route, router] = [useRoute(), useRouter()];
  return computed({
    get: () => String(route.query[name] ?? usual),
    set: (value) => void router.replace({ query: { ...route.query, [name]: value === usual ? undefined : value } }),
  });
}
