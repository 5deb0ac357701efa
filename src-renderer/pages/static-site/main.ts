import '../../styles/index.css';
import { createApp, markRaw } from 'vue';
import { createRouter, createWebHashHistory, type RouteLocation } from 'vue-router';
import type { StaticSite } from '../../../src-shared/static-site.ts';
import { pageData } from '../../page-data.ts';
import PublicLeaderboard from '../../site/PublicLeaderboard.vue';
import StaticApp from './StaticApp.vue';
import StaticProblem from './StaticProblem.vue';
import StaticReport from './StaticReport.vue';

const site = markRaw(pageData<StaticSite>());
const { lobby, board, frozen } = site;
const withId = ({ params }: RouteLocation): object => ({ site, id: params.id });

const router = createRouter({
  history: createWebHashHistory(),
  routes: [
    { path: '/leaderboard', component: PublicLeaderboard, props: { lobby, board, frozen } },
    { path: '/leaderboard/:id(\\d+)', component: StaticReport, props: withId },
    { path: '/problems/:id?', component: StaticProblem, props: withId },
    { path: '/:unknown(.*)', redirect: '/leaderboard' },
  ],
});

createApp(StaticApp, { site }).use(router).mount('#app');
