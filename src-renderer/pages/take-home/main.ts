import { createApp, markRaw } from 'vue';
import type { TakeHome } from '../../../src-shared/take-home.ts';
import { pageData } from '../../page-data.ts';
import '../../styles/index.css';
import TakeHomePage from './TakeHomePage.vue';

createApp(TakeHomePage, { results: markRaw(pageData<TakeHome>()) }).mount('#app');
