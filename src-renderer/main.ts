import './styles/index.css';
import './styles/more-scripts.css';
import { createPinia } from 'pinia';
import { createApp } from 'vue';
import { keepPlaces } from './composables/place.ts';
import { router } from './router.ts';
import AppShell from './shell/AppShell.vue';
import { routes } from './routes.ts';

for (const route of routes) router.addRoute(route);
keepPlaces(router);
const app = createApp(AppShell).use(createPinia()).use(router);
// Until its first screen has loaded, the router would miss a change of address.
void router.isReady().then(() => app.mount('#app'));
